"""The secrecy tests fail when the product is made to leak."""

import pytest
from django.http import HttpResponse
from django.urls import clear_url_caches, path
from jinja2 import Template
from msgspec import Struct
from msgspec.structs import replace

from rules.visibility import charts, rows, sheets, view
from tests.web import addresses
from tests.web.every_case import CASES
from tests.web.furnished import Exploring, Fighting, ThreeD6Fighting
from tests.web.secrecy import compare
from tests.web.secrecy.compare import Leak
from tests.web.secrecy.markers import stored_fields
from tests.web.secrecy.test_markers import require_declared
from tests.web.snapshots import rolled_back
from tests.web.world import World
from vtt import urls
from vtt.actions import write
from vtt.archive import character_file
from vtt.models import Campaign, LogEntry
from vtt.notify.discord import webhook
from vtt.notify.push import web_push
from vtt.screen.drawers import registry
from vtt.storage import games, log


@pytest.fixture
def plant(monkeypatch):
    """Replace a function with `leak`, which is given the honest one first. The world is built beforehand."""

    def planted(world, owner, name, leak):
        for secrets in (False, True) if world in {case.world for case in CASES.values()} else (False,):
            with rolled_back():
                world(monkeypatch, secrets=secrets)
        honest = getattr(owner, name)
        monkeypatch.setattr(owner, name, lambda *arguments, **named: leak(honest, *arguments, **named))
        monkeypatch.setattr(World, "starts_cold", True)

    return planted


def from_the_gms_row(*fields):
    def leak(row, *given):
        gms = row(*given[:-2], True, given[-1])
        return replace(row(*given), **{each: getattr(gms, each) for each in fields})

    return leak


def place_notes(crawl_view, game, gm, memo):
    return replace(crawl_view(game, gm, memo), aloud=game.places[game.crawl.place].notes)


def gms_working(line_for, entry, **named):
    return replace(line_for(entry, **named), working=entry.working + entry.secret)


def search_result(crawl_alerts, game, gm, memo):
    return [replace(each, mine=bool(game.search.finds)) for each in crawl_alerts(game, gm, memo)]


IN_FIELDS = {
    "a true name": (Fighting, rows, "row", from_the_gms_row("true_name"), "StatBlock.name"),
    "a true name in the 3d6 game": (ThreeD6Fighting, rows, "row", from_the_gms_row("true_name"), "Foe.name"),
    "a monster's hit points": (Fighting, rows, "row", from_the_gms_row("hp", "max_hp"), "Creature.(max_)?hp"),
    "a hidden condition": (Fighting, rows, "row", from_the_gms_row("marks"), r"Condition\."),
    "an item's truth": (Fighting, sheets, "_item", lambda item, *given: item(*given[:-1], True), "Item.truth"),
    "a place's notes": (Fighting, view, "crawl_view", place_notes, "Place.notes"),
    "the GM's working": (Fighting, log, "line_for", gms_working, "Entry.secret"),
    "one bit of a search's result": (Exploring, view, "crawl_alerts", search_result, "Search.finds"),
    "a whole character in its file": (Fighting, character_file, "as_its_player_knows", lambda _, book, it: it, "json"),
    "a whisper": (Fighting, log, "readable", lambda _, campaign, reader: LogEntry.objects.all(), r"Entry\."),
}


@pytest.mark.parametrize("name", IN_FIELDS)
def test_markers_catch_and_name(monkeypatch, plant, name):
    *planted, named = IN_FIELDS[name]
    plant(*planted)
    with pytest.raises(Leak, match=named):
        compare.with_markers(monkeypatch, planted[0], brief=True)


IN_PLAY = {
    "a true name": ("attack:hit", rows, "row", from_the_gms_row("true_name")),
    "a frame for a secret roll": ("say:secret", write, "may_read", lambda may_read, audience, reader: True),
    "an unfound secret door": ("move_token", charts, "unfound_doors", lambda unfound, game, chart: frozenset()),
}


@pytest.mark.parametrize("name", IN_PLAY)
def test_twin_campaigns_catch(monkeypatch, plant, name):
    case, *planted = IN_PLAY[name]
    plant(CASES[case].world, *planted)
    with pytest.raises(Leak):
        compare.after_a_command(monkeypatch, CASES[case])


def gms_working_in_discord(rows, change):
    return [*rows(change), *(step for each in change.written for step in each.entry.secret)]


def count_of_monsters(summary, told):
    return f"{summary(told)} {len(games.load(Campaign.objects.get().id).creatures)}"


IN_NOTICES = {
    "Discord": ("attack:hit", webhook, "_texts", gms_working_in_discord),
    "her phone": ("nudge", web_push, "summary", count_of_monsters),
}


@pytest.mark.parametrize("name", IN_NOTICES)
def test_twin_campaigns_catch_a_leak_in_a_notice(monkeypatch, plant, name):
    case, *planted = IN_NOTICES[name]
    plant(CASES[case].world, *planted)
    with pytest.raises(Leak, match=f"at 1 addresses.\nAt '{name}'"):
        compare.after_a_command(monkeypatch, CASES[case])


def test_a_new_drawer_that_goes_round_the_view_is_caught(monkeypatch, plant):
    def awards(opened):
        return {"awards": games.load(opened.credential.campaign).awards}

    plant(Fighting, registry, "template", lambda load, name: Template("{{ awards }}") if name == "x" else load(name))
    monkeypatch.setitem(
        registry.DRAWERS, ("awards", ""), registry.DRAWERS["more", ""]._replace(context=awards, template="x")
    )
    with pytest.raises(Leak, match=r"(?s)Game\.awards.*drawer/awards"):
        compare.with_markers(monkeypatch, Fighting, brief=True)


def test_a_new_route_is_found_in_the_urlconf_and_caught(monkeypatch, request):
    route = path("invitation", lambda request: HttpResponse(Campaign.objects.get().invite), name="invitation")
    monkeypatch.setattr(urls, "urlpatterns", [*urls.urlpatterns, route])
    clear_url_caches()
    request.addfinalizer(clear_url_caches)
    monkeypatch.setitem(addresses.ROUTES, "invitation", addresses.find_routes()["invitation"])
    with pytest.raises(Leak, match=r"Campaign\.invite"):
        compare.with_markers(monkeypatch, ThreeD6Fighting)


def test_a_new_field_fails_until_it_is_declared():
    class Trap(Struct):
        trigger: str

    class Room(Struct):
        traps: dict[str, tuple[Trap | None, ...]]

    with pytest.raises(AssertionError, match=r"Add Room\.traps, Trap\.trigger to .* in .*fields\.py"):
        require_declared(stored_fields([Room]))
