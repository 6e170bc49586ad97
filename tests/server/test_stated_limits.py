"""The manual's page of limits gives the figures that the code holds."""

import re
from pkgutil import resolve_name

import pytest

from tests.servers import ROOT

ROWS = {
    "Characters in play": "rules.party.characters:MOST_CHARACTERS",
    "Monsters at the table": "rules.combat.foes:MOST_MONSTERS",
    "Lines in the stash": "rules.gear.packs:MOST_ITEMS MOST_OVERFULL",
    "Conditions": "rules.health.conditions:MOST",
    "Saves in one": "rules.health.saves:MOST_SAVES_ROLLED_OUT",
    "Further swings": "rules.bx.strike:LONGEST_CHAIN",
    "Lights": "rules.exploration.light:MOST_LIGHTS",
    "Lots of wanderers": "rules.exploration.wandering:MOST_WAITING",
    "Downtime projects": "rules.bx.camp.downtime:MOST_PLANS",
    "Steps that can": "vtt.actions.steps:UNDO_DEPTH",
    "Nudges": "vtt.storage.nudges:MINUTES_APART",
    "A deadline": "vtt.actions.deadlines:MOST_DAYS MOST_UNATTENDED",
    "Saves that are": "rules.health.tick:MOST_OWED",
    "Wilderness maps |": "rules.travel.regions:MOST_REGIONS MOST_HEXES LAST_LINE",
    "Hexes in a route": "rules.travel.routes:LONGEST_ROUTE",
    "Days in one": "rules.travel.day:LONGEST_JOURNEY",
    "Wilderness encounters": "rules.travel.sightings:MOST_WAITING",
    "Rounds of a chase": "rules.haul.pursuit:MOST_ROUNDS",
    "Beasts": "rules.gear.carriers:MOST_CARRIERS",
    "Caches": "rules.haul.caches:MOST_CACHES",
    "Settlements": "rules.town.prices:MOST_SETTLEMENTS",
    "Rumours that": "rules.town.rumours:MOST_RUMOURS",
    "Applicants": "rules.town.applicants:MOST_APPLICANTS",
    "Lots of hirelings": "rules.town.hiring:MOST_HIRELINGS",
    "The calendar": "rules.town.calendar:MOST_NAMES LONGEST_MONTH MOST_EVENTS",
    "The summary": "vtt.screen.recap:MOST_OF_AN_EXPEDITION",
    "Places |": "rules.exploration.places:MOST_PLACES",
    "Hidden features": "rules.exploration.places:MOST_FEATURES",
    "Bands of": "rules.exploration.places:MOST_BANDS",
    "A monster's attacks": "rules.bx.monsters.own_monsters:MOST_ROUTINES MOST_BLOWS",
    "A homebrew class": "rules.bx.prep.homebrew:MOST_LEVELS MOST_SLOTS",
    "Homebrew classes": "rules.bx.prep.homebrew:MOST_CLASSES MOST_WEAPONS MOST_SPELLS",
    "The 3d6 game": "rules.roll_under.creation:MOST_SKILLS MOST_KNACKS",
    "A roll": "rules.dice.notation:LONGEST MOST_DICE DEEPEST",
    "Explosions": "rules.dice.formula:MOST_THROWS_PER_DIE",
    "Places, encounters": "vtt.screen.listing:PAGE",
    "**Take a turn": "rules.visibility.crawl:MOST_DESTINATIONS",
    "Graves": "vtt.screen.drawers.sheets:GRAVES_A_PAGE",
    "Recaps": "vtt.screen.recap:MOST_LINES",
}


@pytest.mark.parametrize("start", ROWS)
def test_a_row_has_the_codes_figures(start):
    page = (ROOT / "docs/limits.md").read_text("utf-8")
    row = next(line for line in page.splitlines() if line.startswith(f"| {start}"))
    module, _, names = ROWS[start].partition(":")
    figures = {f"{resolve_name(f'{module}:{name}'):,}" for name in names.split()}
    assert figures <= set(re.findall(r"\d+(?:,\d{3})*", row))
