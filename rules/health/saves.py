"""Saves that fall due: calling for them once a round, and rolling them."""

from collections.abc import Iterable

from rules.health import bleeding_out, dying, mortal_wound, swallowed_poison, venom
from rules.health.hazards import suffer
from rules.health.tick import Moment, Tick, owe_save
from rules.log import EVERYONE, GM_ONLY
from rules.refusal import Refusal
from rules.state.afflictions import Fall
from rules.state.creature import Creature
from rules.state.fight import SavePrompt
from rules.state.game import Game
from rules.table.command import Command, Id
from rules.table.table import STALE, Table

# In the order in which they tick.
EFFECTS = (swallowed_poison.ticks, dying.ticks, bleeding_out.ticks, venom.ticks, mortal_wound.ticks)
# Poison that cannot kill and cannot be cured unaided would otherwise roll for ever.
MOST_SAVES_ROLLED_OUT = 100


def is_ticking(creature: Creature) -> bool:
    return creature.fall is not None and creature.fall.kind in ("bleeding", "poisoned", "mortal")


def ticking(game: Game) -> list[Creature]:
    """Those for whom rounds must go on."""
    return [each for each in game.active() if is_ticking(each) and not each.hidden]


def ticks_of(t: Table, creature: Creature) -> list[Tick]:
    if not (is_ticking(creature) or creature.venoms) or not creature.is_active:
        return []
    level = t.system.level(creature)
    t.effort.spend(3 + len(creature.venoms) + len(t.game.prompts) // 20)
    return [tick for effect in EFFECTS for tick in effect(creature, level)]


def owed_saves(game: Game) -> list[SavePrompt]:
    return [prompt for prompt in game.owed() if isinstance(prompt, SavePrompt)]


def call_ticks(t: Table, creatures: Iterable[Creature], moment: Moment) -> None:
    """Ask each creature for its next save of this moment. Those that no player rolls are rolled here."""
    for creature in creatures:
        while tick := _next_due(t, creature, moment):
            creature.ticked = {name: when for name, when in creature.ticked.items() if when == t.now}
            creature.ticked[tick.name] = t.now
            if tick.begin:
                tick.begin(t, creature)
            if creature.is_character and not tick.secret:
                owe_save(t, creature, tick.hazard, tick.name)
            else:
                tick.resolve(t, creature, t.system.save(t, creature, tick.hazard, secret=tick.secret, own=False))


def _next_due(t: Table, creature: Creature, moment: Moment) -> Tick | None:
    for tick in ticks_of(t, creature):
        # A hidden side has no turn of its own to end.
        its_moment = tick.moment == moment or (creature.hidden and moment == "round")
        if its_moment and tick.not_before <= t.now and creature.ticked.get(tick.name) != t.now:
            waiting = any(prompt.tick and prompt.creature == creature.id for prompt in owed_saves(t.game))
            return None if waiting else tick
    return None


def _tick_behind(t: Table, prompt: SavePrompt) -> Tick | None:
    return next((tick for tick in ticks_of(t, t.game.creatures[prompt.creature]) if tick.name == prompt.tick), None)


def _still_stands(t: Table, prompt: SavePrompt) -> bool:
    creature = t.game.creatures.get(prompt.creature)
    return bool(creature and creature.is_active and (not prompt.tick or _tick_behind(t, prompt)))


def roll_save(t: Table, prompt: SavePrompt, *, own: bool = False) -> None:
    del t.game.prompts[prompt.id]
    if not _still_stands(t, prompt):
        return
    creature = t.game.creatures[prompt.creature]
    if tick := _tick_behind(t, prompt):
        tick.resolve(t, creature, t.system.save(t, creature, tick.hazard, secret=False, own=own))
    else:
        suffer(t, creature, prompt.hazard, t.system.save(t, creature, prompt.hazard, secret=False, own=own))


def roll_owed_saves(t: Table, *, own: bool = False) -> None:
    while owed := owed_saves(t.game):
        roll_save(t, owed[0], own=own)


def tidy_saves(t: Table) -> None:
    """Drop the saves whose cause has gone, and roll those of monsters."""
    for prompt in owed_saves(t.game):
        if not _still_stands(t, prompt) or not t.game.creatures[prompt.creature].is_character:
            roll_save(t, prompt)


class RollSave(Command):
    """Roll a save that is owed. `token` comes from its prompt in the view."""

    for_players = True
    token: Id

    def run(self, t: Table) -> None:
        prompt = next((each for each in owed_saves(t.game) if each.token == self.token), None)
        if not prompt:
            raise Refusal("That save has been rolled already.")
        t.controlled(prompt.creature)
        roll_save(t, prompt, own=True)


def _ticks_to_roll_out(t: Table, creature: Creature, secret: bool) -> list[Tick]:
    return [tick for tick in ticks_of(t, creature) if secret or not tick.secret]


class RollOut(Command):
    """Roll all of a creature's remaining saves, with nobody coming to help."""

    creature: Id

    def check_allowed(self, t: Table) -> None:
        creature = t.creature(self.creature)
        if not ticks_of(t, creature):
            raise Refusal(STALE)

    def run(self, t: Table) -> None:
        creature = t.creature(self.creature)
        # While an open effect runs, a hidden poison keeps to its own time.
        secret, rolled = all(tick.secret for tick in ticks_of(t, creature)), 0
        while (ticks := _ticks_to_roll_out(t, creature, secret)) and rolled < MOST_SAVES_ROLLED_OUT:
            rolled += len(ticks)
            if owed := [each for each in owed_saves(t.game) if each.creature == creature.id and each.tick]:
                roll_save(t, owed[0])
            else:
                self.one_round(t, creature, secret)

    def one_round(self, t: Table, creature: Creature, secret: bool) -> None:
        done: set[str] = set()
        while tick := next((each for each in _ticks_to_roll_out(t, creature, secret) if each.name not in done), None):
            done.add(tick.name)
            if tick.begin:
                tick.begin(t, creature)
            tick.resolve(t, creature, t.system.save(t, creature, tick.hazard, secret=tick.secret, own=False))


class EndEffect(Command):
    """Stop whatever is killing a creature, or spare one that is slain."""

    creature: Id

    def run(self, t: Table) -> None:
        creature = t.creature(self.creature)
        if not creature.fall and not creature.venoms:
            raise Refusal(STALE)
        showed = creature.fall or any(not each.hidden for each in creature.venoms)
        creature.venoms = []
        if creature.fall:
            # Ending it a second time puts the stabilised back in the fight.
            resting = creature.fall.kind in ("stabilised", "stable") or creature.hp > 1
            creature.fall = None if resting else Fall("stabilised", cause=creature.fall.cause)
            creature.hp = max(creature.hp, 1)
        text = f"The GM rules that {creature.title} is out of danger."
        t.say(text, kind="heal", rule="falling", about=creature, to=EVERYONE if showed else GM_ONLY)
