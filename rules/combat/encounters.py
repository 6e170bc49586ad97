"""Saving encounters, and bringing them to the table. All of it is the GM's secret until then."""

from msgspec.structs import replace

from rules.combat.bestiary import bestiary_entry_named
from rules.combat.foes import FOES, MOST_MONSTERS, bring_on
from rules.dice import parse
from rules.dice.notation import plain_dice
from rules.log import GM_ONLY
from rules.refusal import Refusal
from rules.state.bx import StatBlock
from rules.state.creature import PARTY, Creature
from rules.state.encounters import Encounter, Troop
from rules.state.library import Monster
from rules.state.roll_under import Foe
from rules.table.command import Command, Id, Name, Prose, Words
from rules.table.table import Table

MOST_ENCOUNTERS = 500


def _saved(t: Table, encounter_id: str) -> Encounter:
    if encounter_id not in t.game.encounters:
        raise Refusal("That encounter is no longer here.")
    t.relied_on.add(f"encounters/{encounter_id}")
    return t.game.encounters[encounter_id]


def _keep(t: Table, encounter: Encounter) -> None:
    bounds = [parse(troop.count).term.bounds() for troop in encounter.troops]
    if any(least < 1 for least, _ in bounds):
        raise Refusal("A count is at least 1, however its dice fall.")
    if sum(most for _, most in bounds) > MOST_MONSTERS:
        raise Refusal(f"A table holds {MOST_MONSTERS} monsters, and this could come to more.")
    t.game.encounters[encounter.id] = encounter
    # `about` lets the page go on to the encounter that was just made.
    t.say(f"Encounter saved: {encounter.name}.", kind="edit", to=GM_ONLY).about = encounter.id


def _troops_at_table(t: Table) -> tuple[Troop, ...]:
    alike: dict[tuple[StatBlock | Foe, str, str], list[Creature]] = {}
    for foe in t.game.active():
        if isinstance(foe.sheet, StatBlock | Foe) and foe.side != PARTY:
            alike.setdefault((foe.sheet, foe.name, foe.side), []).append(foe)
    if not alike:
        raise Refusal("There are no foes at the table to save.")
    return tuple(
        Troop(
            id=t.token(secret=True),
            sheet=sheet,
            name=name,
            count=str(len(foes)),
            side=side,
            hit_points=tuple(each.max_hp for each in foes),
        )
        for (sheet, name, side), foes in alike.items()
    )


def follow_edit(t: Table, old: Monster, new: Monster) -> None:
    """Bring saved encounters up to date with a library monster. An alias or hit points of their own stay."""
    is_unique = all(each.sheet != old.sheet for each in t.system.bestiary({}).values())

    def edited(troop: Troop) -> Troop:
        if troop.monster != old.id and (troop.monster or not is_unique or troop.sheet != old.sheet):
            return troop
        name = new.name if troop.name == old.name else troop.name
        hit_points = new.hit_points if troop.hit_points == old.hit_points else troop.hit_points
        return replace(troop, monster=new.id, sheet=new.sheet, name=name, hit_points=hit_points)

    for encounter in list(t.game.encounters.values()):
        if (troops := tuple(map(edited, encounter.troops))) != encounter.troops:
            t.game.encounters[encounter.id] = replace(encounter, troops=troops)


class SaveEncounter(Command):
    """Start an encounter: empty, or `from_table`, with the foes there and their full hit points."""

    name: Words = ""
    from_table: bool = False

    def run(self, t: Table) -> None:
        if len(t.game.encounters) >= MOST_ENCOUNTERS:
            raise Refusal(f"A campaign holds {MOST_ENCOUNTERS} encounters. Delete some first.")
        troops = _troops_at_table(t) if self.from_table else ()
        name = self.name or (troops[0].sheet.name if troops else f"Encounter {len(t.game.encounters) + 1}")
        _keep(t, Encounter(t.token(secret=True), name[:60], troops=troops))


class EditEncounter(Command):
    """Change an encounter's name or notes."""

    encounter: Id
    name: Name | None = None
    notes: Prose | None = None

    def run(self, t: Table) -> None:
        old = _saved(t, self.encounter)
        _keep(t, replace(old, name=self.name or old.name, notes=old.notes if self.notes is None else self.notes))


class AddTroop(Command):
    """Add monsters from the bestiary or the library to an encounter. `count` may be dice, rolled each time."""

    encounter: Id
    monster: Id
    count: Name = "1"

    def run(self, t: Table) -> None:
        old, entry = _saved(t, self.encounter), bestiary_entry_named(t, self.monster)
        troop = Troop(
            id=t.token(secret=True),
            sheet=entry.sheet,
            monster=self.monster,
            name=entry.name,
            count=plain_dice(self.count),
            side=FOES,
            hit_points=entry.hit_points,
        )
        _keep(t, replace(old, troops=(*old.troops, troop)))


class EditTroop(Command):
    """Change how many of a troop there are, or what players call them. A `count` of 0 takes it out."""

    encounter: Id
    troop: Id
    count: Name | None = None
    name: Name | None = None

    def run(self, t: Table) -> None:
        old = _saved(t, self.encounter)
        troops = {each.id: each for each in old.troops}
        if not (troop := troops.get(self.troop)):
            raise Refusal("Those monsters are no longer in the encounter.")
        if self.count == "0":
            del troops[troop.id]
        else:
            troops[troop.id] = replace(troop, count=plain_dice(self.count or troop.count), name=self.name or troop.name)
        _keep(t, replace(old, troops=tuple(troops.values())))


class DeleteEncounter(Command):
    """Delete a saved encounter."""

    encounter: Id

    def run(self, t: Table) -> None:
        t.say(f"Encounter deleted: {_saved(t, self.encounter).name}.", kind="edit", to=GM_ONLY)
        del t.game.encounters[self.encounter]


class BringEncounter(Command):
    """Put a saved encounter's monsters on the table. It stays saved."""

    encounter: Id
    hidden: bool = False

    def run(self, t: Table) -> None:
        encounter = _saved(t, self.encounter)
        if not encounter.troops:
            raise Refusal("Add some monsters to it first.")
        for troop in encounter.troops:
            bring_on(t, troop.sheet, troop.name, troop.sheet.hp, troop.count, troop.side, self.hidden, troop.hit_points)
        if encounter.notes:
            t.say(f"{encounter.name}: {encounter.notes}", to=GM_ONLY)
