"""The doors, weapons and corpses that a power could be aimed at. They are taken from a view, so they tell no secret."""

from collections.abc import Iterable

from msgspec import Struct

from rules.grid.cells import distance, either_side
from rules.maps.spots import WAYS, way_to
from rules.table.system import Use
from rules.visibility.cards import Pick
from rules.visibility.charts import DoorView
from rules.visibility.view import View

Options = list[tuple[str, str]]


class Choices(Struct, omit_defaults=True):
    on_map: bool = False
    doors: list[tuple[int, str, str]] = []  # feet away, the choice and its label
    weapons: Options = []
    items: Options = []
    dead: list[Pick] = []

    def options(self, use: Use) -> Options:
        """None for a choice that is typed."""
        if use.asks == "door":
            near = [(choice, label) for feet, choice, label in self.doors if feet <= use.feet]
            return [*near, ("another", "Something that is not on the map")] * self.on_map
        if use.asks == "item":
            return [("", "One that the target has in use"), *self.items]
        return self.weapons if use.asks == "weapon" else [(way, way.capitalize()) for way in WAYS] * (use.asks == "way")


def _doors(view: View, cell: int, most: int) -> list[tuple[int, str, str]]:
    assert view.map
    sheet, found = view.map.sheet, []
    for piece in view.map.pieces.values():
        if isinstance(piece, DoorView) and not piece.unfound:
            near, far = sorted(either_side(piece.border), key=lambda side: distance(sheet.shape, cell, side))
            if (feet := distance(sheet.shape, cell, near) * sheet.feet) <= most:
                where = f"{feet + sheet.feet} ft {way_to(sheet.shape, cell, far)}"
                found.append((feet, str(piece.border), f"{'Open door' if piece.open else 'Door'}, {where}"))
    return sorted(found)


def choices_for(view: View, creature_id: str, uses: Iterable[Use]) -> Choices:
    """Only what those uses ask for, so that a card is not drawn again for the rest."""
    uses, choices = list(uses), Choices()
    asked = {use.asks for use in uses}
    if asked & {"door", "spot"} and view.map and view.map.sheet.shown and (token := view.map.token(creature_id)):
        choices.on_map = True
        choices.doors = _doors(view, token.cell, max((use.feet for use in uses if use.asks == "door"), default=-1))
    if "weapon" in asked:
        for row in (each for each in view.sides[0].rows if each.id in view.sheets and not each.out):
            weapons = [item for item in view.sheets[row.id].pack.items if item.kind == "weapon"]
            choices.weapons += [(f"{row.id}/{item.id}", f"{row.name}'s {item.label.lower()}") for item in weapons]
    if "item" in asked:
        packs = [(f"{row.name}'s", view.sheets[row.id].pack) for row in view.sides[0].rows if row.id in view.sheets]
        for whose, pack in (*packs, ("The stash's", view.stash)):
            choices.items += [(it.id, f"{whose} {it.label.lower()}") for it in pack.items if it.glows or it.found]
    if any(use.dead for use in uses):
        dead = (row for side in view.sides for row in side.rows if row.state in ("slain", "dead"))
        choices.dead = [Pick(row.id, f"{row.name} (dead)", row.side, hidden=row.hidden) for row in dead]
    return choices
