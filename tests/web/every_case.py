from tests.web import (  # noqa: F401 (defining a case registers it)
    crawl_cases,
    deleting_cases,
    encounter_cases,
    haul_cases,
    hireling_cases,
    item_use_cases,
    lair_cases,
    library_cases,
    look_cases,
    map_cases,
    notice_cases,
    order_cases,
    paste_cases,
    place_cases,
    post_cases,
    power_cases,
    region_cases,
    roll_under_cases,
    spell_cases,
    town_cases,
    trap_cases,
    travel_cases,
    waiting_cases,
    wilds_cases,
)
from tests.web.cases import CASES

__all__ = ["CASES"]
