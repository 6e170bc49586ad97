"""Finding a monster, among the game's and the GM's own."""

from collections.abc import Callable, Mapping
from typing import TypeVar

from msgspec.structs import replace

from rules.refusal import Refusal
from rules.search_words import folded
from rules.state.library import Library, Monster
from rules.table.system import BestiaryEntry
from rules.table.table import Table

_Stats = TypeVar("_Stats")


def own_bestiary(
    library: Library, kind: type[_Stats], describe: Callable[[_Stats], BestiaryEntry]
) -> dict[str, BestiaryEntry]:
    """Those with fixed hit points are particular creatures, and wander only where the GM says."""
    bestiary = {}
    for _, each in sorted(library.items()):
        if isinstance(each, Monster) and isinstance(each.sheet, kind):
            entry = describe(each.sheet)
            depth = each.depth if each.depth is not None else 0 if each.hit_points else entry.depth
            bestiary[each.id] = replace(entry, depth=depth, hit_points=each.hit_points, own=True)
    return bestiary


def bestiary_entry_named(t: Table, monster: str) -> BestiaryEntry:
    own = t.game.library.get(monster)
    entry = t.system.bestiary({monster: own} if own else {}).get(monster)
    if not entry:
        raise Refusal("The bestiary has no such monster.")
    if entry.own:
        t.relied_on.add(f"library/{monster}")
    return entry


def search_bestiary(bestiary: Mapping[str, BestiaryEntry], words: str) -> dict[str, BestiaryEntry]:
    """By name or tag, such as "undead" or "hd 3". Names that start with the words come first, then the GM's own."""
    wanted = [word.removesuffix("s") for word in folded(words).replace("hd ", "hd").split()]
    found = [
        (key, each) for key, each in bestiary.items() if all(w in folded(each.name) or w in each.tags for w in wanted)
    ]
    start = " ".join(wanted)
    found.sort(key=lambda pair: (not pair[1].name.lower().startswith(start), not pair[1].own, pair[1].name))
    return dict(found)
