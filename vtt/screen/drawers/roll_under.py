"""The drawers of the 3d6 game."""

from rules.roll_under.points import KNACKS, PRICES
from vtt.screen.drawers.registry import Context, Opened, drawer
from vtt.screen.drawers.sheets import subject_row

GAME = "three-d6"


@drawer("new", game=GAME)
@drawer("homebrew", gm_only=True, game=GAME)
def rulings(opened: Opened) -> Context:
    return {"rulings": opened.scene.view.book.rulings}


@drawer("edit", game=GAME)
@drawer("points", game=GAME)
def own_sheet(opened: Opened) -> Context:
    row = subject_row(opened, played=True)
    return {"row": row, "n": opened.scene.view.sheets[row.id].numbers, "prices": PRICES, "knacks": KNACKS}
