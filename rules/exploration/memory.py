"""A place remembers what became of the monsters that were met there, and takes back those that still hold it."""

from collections import Counter

from msgspec.structs import replace

from rules.combat.foes import LEAVING
from rules.exploration.places import amend, record
from rules.state.crawl import Band, Memory, Place
from rules.state.creature import PARTY, Creature
from rules.table.table import Table


def _take_back(t: Table, place: Place, staying: dict[str, list[Creature]]) -> None:
    bands = []
    for monster, foes in staying.items():
        band = Band(monster, str(len(foes)), tuple(max(1, each.max_hp) for each in foes))
        wounds = tuple(max(0, each.max_hp - each.hp) for each in foes)
        bands.append(replace(band, wounds=wounds, wounded_on=t.game.clock.day) if any(wounds) else band)
    amend(t, place, monsters=(*place.monsters, *bands))


def _settle(t: Table, place: Place, foes: list[Creature], *, beaten: bool) -> None:
    """A stranger who is still standing leaves no trace."""
    kinds, day = place.roused, t.game.clock.day
    fates, staying = Counter[Memory](), dict[str, list[Creature]]()
    for foe in foes:
        fate = Memory("killed", foe.name, day, kinds.get(foe.id, ""))
        if foe.fall:
            fates[fate] += 1
        elif foe.fled or foe.is_subdued or foe.side == PARTY or (beaten and foe.id in kinds):
            fates[replace(fate, kind="routed")] += 1
        elif foe.id in kinds:
            staying.setdefault(kinds[foe.id], []).append(foe)
    gone = {each.id for each in foes}
    place = amend(t, place, roused={key: kind for key, kind in kinds.items() if key not in gone})
    for fate, count in fates.items():
        place = record(t, place, fate.kind, fate.text + f" ×{count}" * (count > 1), fate.monster)
    _take_back(t, place, staying)


def _note_fates(t: Table, leaving: list[Creature], beaten: bool) -> None:
    """Each is remembered in the place that it came from, or else where the party is."""
    homes = {key: place.id for place in t.game.places.values() for key in place.roused}
    by_place: dict[str, list[Creature]] = {}
    for foe in leaving:
        if foe.id in homes or not (foe.summoned or foe.side == PARTY):
            by_place.setdefault(homes.get(foe.id, t.game.crawl.place), []).append(foe)
    for key, foes in by_place.items():
        if place := t.game.places.get(key):
            _settle(t, place, foes, beaten=beaten)


LEAVING.append(_note_fates)
