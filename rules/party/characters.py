"""What every character has, whichever the game."""

from typing import Annotated

from msgspec import Meta

from rules.combat.foes import enlist
from rules.health.saves import is_ticking
from rules.refusal import Refusal
from rules.state.creature import Creature
from rules.table.command import Command, HitPoints, Id, Ids, Name, Prose, Words
from rules.table.table import Table

MOST_CHARACTERS = 60


def character(t: Table, creature_id: str) -> Creature:
    creature = t.controlled(creature_id)
    if not creature.is_character:
        raise Refusal(f"{creature.title} is not a character.")
    return creature


def _seat_for(t: Table, owner: str) -> str:
    if owner and owner != t.actor.seat:
        if not t.actor.gm:
            raise Refusal("Only the GM makes characters for others.")
        if all(person.seat != owner for person in t.people):
            raise Refusal("That player is not at this table.")
    return owner or t.actor.seat


def welcome(t: Table, newcomer: Creature, owner: str, working: list[str]) -> None:
    if sum(each.is_character for each in t.game.creatures.values()) >= MOST_CHARACTERS:
        raise Refusal(f"A party holds {MOST_CHARACTERS} characters. Lay some to rest, or delete some, first.")
    newcomer.is_character = True
    enlist(t, newcomer)
    t.game.owners[newcomer.id] = _seat_for(t, owner)
    text = f"{newcomer.title} joins the party: {t.profile(newcomer).summary}."
    t.say(text, rule="creation", about=newcomer, working=working, story=True)


class InstantCharacter(Command):
    """Roll a complete level 1 character. The GM may name another seat as `owner`."""

    for_players = True
    name: Words = ""
    owner: Id = ""

    def run(self, t: Table) -> None:
        newcomer, working = t.system.instant_character(t, self.name[:60])
        welcome(t, newcomer, self.owner, working)


class EditCharacter(Command):
    """Change a character's name or maximum HP."""

    for_players = True
    creature: Id
    name: Name | None = None
    max_hp: HitPoints | None = None

    def run(self, t: Table) -> None:
        creature = character(t, self.creature)
        if self.name and self.name != creature.name:
            t.note_edit(creature, f"now called {self.name}")
            creature.name = self.name
        if self.max_hp and self.max_hp != creature.max_hp:
            t.note_edit(creature, f"maximum HP {creature.max_hp} → {self.max_hp}")
            creature.max_hp, creature.hp = self.max_hp, min(creature.hp, self.max_hp)


class WriteNotes(Command):
    """Replace the notes that only a character's player and the GM read. With `was`, only if they still read so."""

    for_players = True
    creature: Id
    notes: Prose
    was: Prose | None = None

    def run(self, t: Table) -> None:
        creature = character(t, self.creature)
        stored = t.game.notes.get(creature.id, "").split()
        if self.was is not None and stored not in (self.was.split(), self.notes.split()):
            raise Refusal(f"{creature.title}'s notes changed while you were writing. Choose what to keep on the sheet.")
        t.game.notes[creature.id] = self.notes


class Bench(Command):
    """Sit characters out, or bring them back. The benched neither fight nor earn."""

    creatures: Ids
    benched: bool = True

    def check_allowed(self, t: Table) -> None:
        if not self.creatures:
            raise Refusal("There is no character to bench.")
        for creature in [character(t, each) for each in self.creatures]:
            in_danger = self.benched and not creature.benched and is_ticking(creature)
            t.require(not in_danger, "falling", f"{creature.title} is in danger.")

    def run(self, t: Table) -> None:
        for creature in [character(t, each) for each in self.creatures]:
            if creature.benched == self.benched:
                continue
            creature.benched = self.benched
            t.say(f"{creature.title} {'sits out' if self.benched else 'rejoins the party'}.", about=creature)


class DeleteCharacter(Command):
    """Delete a character who was made by mistake, with all that they carry."""

    for_players = True
    creature: Id

    def check_allowed(self, t: Table) -> None:
        creature = character(t, self.creature)
        t.require(not t.game.fight, "round", "A character is deleted between fights.")
        t.require(not creature.fall, "falling", f"{creature.title} has fallen, so that is for the GM to settle.")

    def run(self, t: Table) -> None:
        creature = character(t, self.creature)
        creature.buried = creature.deleted = True
        t.say(f"{t.actor.name} deletes {creature.title}.", kind="edit", about=creature)


class HandOver(Command):
    """Give a character to another seat."""

    creature: Id
    owner: Id

    def run(self, t: Table) -> None:
        creature, seat = character(t, self.creature), _seat_for(t, self.owner)
        t.game.owners[creature.id] = seat
        name = next((person.name for person in t.people if person.seat == seat), t.actor.name)
        t.note_edit(creature, f"now played by {name}")


class SetPortrait(Command):
    """Use a picture that was uploaded to this campaign as a portrait, or with none, go without."""

    for_players = True
    creature: Id
    picture: Annotated[str, Meta(pattern="^[0-9a-f]{0,32}$")] = ""

    def run(self, t: Table) -> None:
        creature = character(t, self.creature)
        creature.portrait = self.picture
        t.note_edit(creature, "a new portrait" if self.picture else "no portrait")
