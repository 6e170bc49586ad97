"""The travel drawer's part on food, water, watches and encounters."""

from rules.visibility.wilds import wilds_view
from vtt.screen.drawers.registry import Context, Opened
from vtt.screen.drawers.travel import PARTS

MOST_TABLES = 100


def wilds(opened: Opened) -> Context:
    known, tables = opened.known(wilds_view), opened.scene.view.crawl.tables
    in_use = known.roamers.wilds.tables.values() if known.roamers else ()
    listed = [*tables[:MOST_TABLES], *(each for each in tables[MOST_TABLES:] if each[0] in in_use)]
    return {"wilds": known, "habitat_tables": listed}


PARTS.append(wilds)
