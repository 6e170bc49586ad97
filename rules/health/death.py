"""Death, which the GM confirms, and what comes after."""

from rules.gear.inventory import STASH
from rules.gear.packs import price_text
from rules.refusal import Refusal
from rules.state.afflictions import Fall
from rules.state.creature import Creature
from rules.state.settlements import BankAccount
from rules.state.things import creature_key
from rules.table.command import Command, Id, Words
from rules.table.table import STALE, Table


def slay(t: Table, creature: Creature, cause: str, rule: str = "falling") -> None:
    if creature.is_dead:
        return
    creature.venoms = []
    if creature.is_character or creature.falls:
        creature.fall = Fall("slain", from_second=t.now, cause=cause)
        t.say(f"{creature.title} is slain, unless the GM says otherwise.", kind="fall", rule=rule, about=creature)
    else:
        creature.fall = Fall("dead", from_second=t.now, cause=cause)
        t.say(f"{creature.title} dies.", kind="fall", about=creature, story=True)


class ConfirmDeath(Command):
    """Confirm that a slain creature is dead."""

    creature: Id

    def run(self, t: Table) -> None:
        creature = t.creature(self.creature)
        if not creature.fall or creature.fall.kind != "slain":
            raise Refusal(STALE)
        creature.fall.kind = "dead"
        creature.conditions = []
        t.say(f"{creature.title} is dead.", kind="fall", rule="falling", about=creature, story=True)


class SayLastWords(Command):
    """Give a dead character's last words."""

    for_players = True
    creature: Id
    words: Words

    def shelved(self) -> list[str]:
        return [creature_key(self.creature)]

    def run(self, t: Table) -> None:
        creature = t.controlled(self.creature)
        if not creature.is_dead:
            raise Refusal(f"{creature.title} still has breath for more than last words.")
        if not self.words:
            raise Refusal("Type the last words first.")
        creature.last_words = self.words
        t.say(f"{creature.title}'s last words: “{self.words}”", kind="fall", about=creature, story=True)


class Bury(Command):
    """Move a character to the graveyard. Only the GM may retire a living one."""

    for_players = True
    creature: Id

    def run(self, t: Table) -> None:
        creature = t.controlled(self.creature)
        if not creature.is_character:
            raise Refusal("Only characters go to the graveyard.")
        dead = creature.fall is not None and creature.fall.kind == "dead"
        if not dead and not t.actor.gm:
            raise Refusal(f"The GM has not confirmed {creature.title}'s death.")
        creature.buried = True
        t.say(f"{creature.title} {'is laid to rest' if dead else 'retires'}.", about=creature)
        if dead:
            _bequeath(t, creature)


def _bequeath(t: Table, creature: Creature) -> None:
    """No screen reaches the account of someone in the graveyard."""
    if left := t.game.accounts.pop(creature.id, None):
        t.game.accounts[STASH] = BankAccount(t.game.accounts.get(STASH, BankAccount(0)).copper + left.copper)
        text = f"{price_text(t, left.copper)} in {creature.title}'s account passes to the party's."
        t.say(text, rule="banking", about=creature)


class Unbury(Command):
    """Bring a character back from the graveyard, as they were."""

    creature: Id

    def shelved(self) -> list[str]:
        return [creature_key(self.creature)]

    def run(self, t: Table) -> None:
        creature = t.creature(self.creature)
        if not creature.buried:
            raise Refusal(STALE)
        creature.buried = creature.deleted = False
        t.say(f"{creature.title} is back with the party.", about=creature)
