"""The outlines of what magic has laid on a map."""

from msgspec import Struct

from rules.grid.areas import Area, has, overlap
from rules.grid.cells import either_side
from rules.state.map_spells import MapSpell


class AreaView(Struct, tag="area", omit_defaults=True):
    # Masks by patch, in hexadecimal, since JSON's numbers do not hold 64 bits in a browser.
    cells: dict[int, str] = {}
    walls: tuple[int, ...] = ()
    is_dark: bool = False
    secret: bool = False


def area_view(spell: MapSpell, seen: Area, gm: bool) -> AreaView | None:
    """Players get what the party made, on the cells that it has seen."""
    cells = spell.area if gm else overlap(spell.area, seen)
    walls = tuple(each for each in spell.raised if gm or any(has(seen, cell) for cell in either_side(each)))
    if not (gm or spell.known) or not (cells or walls):
        return None
    masks = {patch: f"{mask:x}" for patch, mask in sorted(cells.items())}
    return AreaView(masks, walls, "darkness" in spell.hazard.tags, not spell.known)
