"""The drawer for speaking or writing in a language."""

from rules.bx.characters.languages import LITERACY
from rules.bx.characters.sheet import AdventurerSheet
from rules.roll_under.sheet import HeroSheet
from vtt.screen.drawers.registry import Context, Opened, drawer


def _known(sheet: object) -> list[str]:
    if isinstance(sheet, AdventurerSheet):
        return [each for each in sheet.languages if each != LITERACY]
    if isinstance(sheet, HeroSheet):
        return ["Common", *(each.name for each in sheet.knacks if each.kind == "trait")]
    return []


@drawer("speak")
def speak(opened: Opened) -> Context:
    """A player is offered their own characters' languages, and the GM the whole party's."""
    view, me = opened.scene.view, opened.scene.me
    speakers = [
        view.sheets[row.id].numbers
        for row in view.sides[0].rows
        if row.is_character and not row.out and (me.gm or view.owners[row.id] == me.seat)
    ]
    return {
        "languages": sorted({language for each in speakers for language in _known(each)}),
        "may_write": me.gm or any(not isinstance(each, AdventurerSheet) or each.reads for each in speakers),
    }
