"""Monsters coming, hiding, changing sides and going."""

from collections import Counter
from collections.abc import Callable, Sequence

from rules.combat.bestiary import bestiary_entry_named
from rules.effects.triggers import on_arrival
from rules.log import GM_ONLY
from rules.refusal import Refusal
from rules.state.creature import BYSTANDERS, PARTY, Creature, Sheet
from rules.table.command import Command, HitPoints, Id, Ids, Name, Words
from rules.table.table import STALE, Table
from rules.table.wording import listed

FOES = "Foes"
MOST_MONSTERS = 100
# What later layers do as monsters are taken off the table. The last argument says whether they lost the field.
LEAVING: list[Callable[[Table, list[Creature], bool], None]] = []


def enlist(t: Table, creature: Creature) -> None:
    creature.order = max((each.order for each in t.game.creatures.values()), default=0) + 1
    t.game.creatures[creature.id] = creature


def take_off_the_table(t: Table, monsters: list[Creature], *, beaten: bool) -> None:
    for task in LEAVING:
        task(t, monsters, beaten)
    for monster in monsters:
        del t.game.creatures[monster.id]


def room_for_monsters(t: Table) -> int:
    return max(0, MOST_MONSTERS - sum(not each.is_character for each in t.game.creatures.values()))


def side_named(t: Table, name: str) -> str:
    known = {creature.side.lower(): creature.side for creature in t.game.creatures.values() if not creature.hidden}
    return {**known, PARTY.lower(): PARTY, BYSTANDERS.lower(): BYSTANDERS}.get(name.lower(), name) or FOES


def _headcount(creatures: list[Creature]) -> str:
    counts = Counter(each.name for each in creatures)
    return listed(name if count == 1 else f"{name} ×{count}" for name, count in counts.items())


def bring_on(
    t: Table, sheet: Sheet, name: str, hp: str, count: str, side: str, hidden: bool, hit_points: Sequence[int] = ()
) -> None:
    """The first take any fixed `hit_points`, and the rest roll `hp`."""
    number = t.roll(count, secret=True)
    room = room_for_monsters(t)
    if not 1 <= number.total <= room:
        raise Refusal(f"Add at least 1. A table holds {MOST_MONSTERS} monsters, so there is room for {room}.")
    side, band = side_named(t, side), []
    for place in range(number.total):
        rolled = hit_points[place] if place < len(hit_points) else max(1, t.roll(hp, secret=True).total)
        band.append(
            Creature(id=t.token(hidden), name=name, sheet=sheet, hp=rolled, max_hp=rolled, side=side, hidden=True)
        )
        enlist(t, band[-1])
    working = [f"Number {number}"] * (not number.working.isdigit())
    working.append(f"HP {hp}: {', '.join(str(each.hp) for each in band)}")
    t.say(f"Added {_headcount(band)}{', hidden' * hidden}.", kind="edit", to=GM_ONLY, secret=working)
    if not hidden:
        reveal(t, band)
    for creature in band:
        on_arrival(t, creature)


def summon(
    t: Table, monster: str, count: str, side: str, hidden: bool, alias: str = "", hit_points: Sequence[int] = ()
) -> None:
    entry = bestiary_entry_named(t, monster)
    bring_on(t, entry.sheet, alias or entry.name, entry.sheet.hp, count, side, hidden, hit_points or entry.hit_points)


def reveal(t: Table, creatures: list[Creature]) -> None:
    """Creatures are numbered and listed in the order in which they are seen."""
    for creature in creatures:
        creature.hidden = False
        enlist(t, creature)
    _number(t, {creature.name for creature in creatures})
    t.say(f"{_headcount(creatures)} appear{'s' * (len(creatures) == 1)}.", story=True)


def _number(t: Table, names: set[str]) -> None:
    for name in names:
        alike = [each for each in t.game.roster() if each.name == name and not each.hidden and not each.is_character]
        for creature in alike if len(alike) > 1 else []:
            creature.number = creature.number or max(each.number for each in alike) + 1


def _monsters(t: Table, ids: list[str]) -> list[Creature]:
    creatures = t.creatures(ids)
    if not creatures or any(each.is_character for each in creatures):
        raise Refusal("Choose one or more monsters.")
    return creatures


class Muster(Command):
    count: Name = "1"
    side: Name = FOES
    hidden: bool = False
    alias: Words = ""


class AddMonsters(Muster, kw_only=True):
    """Add monsters from the bestiary or the library. `count` may be dice; `alias` is the name that players see."""

    monster: Id

    def run(self, t: Table) -> None:
        summon(t, self.monster, self.count, self.side, self.hidden, self.alias[:60])


class Reveal(Command):
    """Show hidden monsters to the players."""

    creatures: Ids

    def run(self, t: Table) -> None:
        hidden = [each for each in _monsters(t, self.creatures) if each.hidden]
        if not hidden:
            raise Refusal(STALE)
        reveal(t, hidden)


class Hide(Command):
    """Take monsters off the players' screens."""

    creatures: Ids

    def run(self, t: Table) -> None:
        seen = [each for each in _monsters(t, self.creatures) if not each.hidden]
        if not seen:
            raise Refusal(STALE)
        t.say(f"Out of sight: {listed(each.title for each in seen)}.")
        for creature in seen:
            creature.hidden, creature.number = True, 0


class Rout(Command):
    """Have monsters flee or surrender. They count as overcome."""

    creatures: Ids

    def run(self, t: Table) -> None:
        standing = [each for each in _monsters(t, self.creatures) if each.is_active]
        if not standing:
            raise Refusal(STALE)
        for creature in standing:
            creature.fled = True
            t.say(f"{creature.title} leaves the fight.", rule="morale", about=creature)


class Dismiss(Command):
    """Remove monsters from the table."""

    creatures: Ids

    def run(self, t: Table) -> None:
        leaving = _monsters(t, self.creatures)
        take_off_the_table(t, leaving, beaten=False)
        for creature in leaving:
            t.say(f"{creature.title} is removed.", kind="edit", about=creature)


class EditFoe(Command):
    """Change the name that players see, the side, the maximum HP, or whether it falls as characters do."""

    creature: Id
    name: Name | None = None
    side: Name | None = None
    max_hp: HitPoints | None = None
    falls: bool | None = None

    def run(self, t: Table) -> None:
        [foe] = _monsters(t, [self.creature])
        if self.name and self.name != foe.name:
            was, foe.name, foe.number = foe.title, self.name, 0
            _number(t, {foe.name})
            t.say(f"{was} is now known as {foe.title}.", kind="edit", about=foe)
        if self.side and (side := side_named(t, self.side)) != foe.side:
            foe.side = side
            t.say(f"{foe.title} now stands with {side}.", kind="edit", about=foe)
        if self.max_hp and self.max_hp != foe.max_hp:
            t.note_edit(foe, f"maximum HP {foe.max_hp} → {self.max_hp}")
            # An unhurt monster stays unhurt, so that players see no change.
            foe.hp = self.max_hp if foe.hp == foe.max_hp else min(foe.hp, self.max_hp)
            foe.max_hp = self.max_hp
        if self.falls is not None and self.falls != foe.falls:
            foe.falls = self.falls
            t.note_edit(foe, "falls as characters do" if self.falls else "dies at 0 HP")
