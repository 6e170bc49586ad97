"""What the editor of powers fetches, and that its forms give back what they were drawn from."""

import json
from typing import get_args

import msgspec
import pytest
from selectolax.lexbor import LexborHTMLParser

from rules.bx.tables import spells
from rules.effects.catalogue import condition_kinds
from rules.effects.vetting import check_told_apart
from rules.gear.catalogue import magic_kinds
from rules.prep.own_conditions import SaveCondition
from rules.state.book import Book
from rules.state.effects import Effect, Power, Targets
from rules.visibility.checker import Checker
from tests.rules.table import GM, Scene
from tests.rules.three_d6_table import ThreeD6Scene
from tests.web.roll_under_cases import ThreeD6World
from tests.web.world import World
from vtt.screen.editor.layout import layout
from vtt.screen.editor.preview import preview
from vtt.screen.editor.sources import sources

BOOKKEEPING = {"faces", "due", "hit_points"}


def previews(w, *powers):
    return w.client("gm").post(w.url("gm", "editor/preview"), {"powers": json.dumps(powers)}).json()["previews"]


def test_every_field_of_every_kind_has_a_box():
    made = layout(Book("house"))
    boxes = {kind.key: {box.name for box in kind.boxes} for kind in made.kinds}
    for kind in get_args(Effect):
        assert set(kind.__struct_fields__) - BOOKKEEPING - {"when"} <= boxes[kind.__struct_config__.tag]
    fields = {*Power.__struct_fields__, *Targets.__struct_fields__} - {"targets", "effects", "weapon"}
    assert {box.name for box in made.power} == fields
    assert "undead" in made.suggested["never"]


@pytest.mark.parametrize("scene", [Scene, ThreeD6Scene])
def test_whatever_can_be_copied_can_be_saved_and_has_words(scene):
    t = Checker.of(scene().game, GM)
    fresh = [{"effects": [{"effect": kind.key}]} for kind in layout(t.book).kinds]
    assert [each for each in fresh if "cannot take" in preview(t, each).fault] == []
    for label, powers in sources(t.book, {}).items():
        for power in powers:
            shown = preview(t, json.loads(msgspec.json.encode(power)))
            assert not shown.fault, label
            assert shown.words or power.text, label


def test_each_of_the_books_conditions_can_be_saved_as_it_is():
    s = Scene()
    for key, each in condition_kinds(s.game.book).items():
        s.do(SaveCondition(each.name, key, each.text, each.bars, each.ends, ", ".join(each.tags), each.effects))
        assert s.game.book.conditions[key] == each


@pytest.mark.parametrize(("world", "save"), [(World, "breath"), (ThreeD6World, "fear")])
def test_the_preview_tells_what_it_does_or_what_is_wrong(monkeypatch, world, save):
    w = world(monkeypatch)
    assert save in dict(
        next(box for box in w.get("gm", "editor/layout").json()["layout"]["power"] if box["name"] == "save")["choices"]
    )
    good, bad, idle = previews(
        w,
        {"save": save, "effects": [{"effect": "damage", "dice": "2d6", "on_save": "half"}]},
        {"duration": "ages", "effects": [{"effect": "heal"}]},
        {"trigger": "always", "effects": [{"effect": "heal"}]},
    )
    assert good == {"words": f"Save against {save}: 2d6 damage (half on a save)."}
    assert "not a length of time" in bad["fault"]
    assert "each round" in idle["advice"]


@pytest.mark.parametrize("text", ["", "{}", "[1]", "[" * 9_000, " " * 70_000])
def test_a_preview_of_what_is_no_list_of_powers_is_refused(monkeypatch, text):
    w = World(monkeypatch)
    assert w.client("gm").post(w.url("gm", "editor/preview"), {"powers": text}).status_code == 400


def test_powers_are_copied_by_name_and_only_by_the_gm(monkeypatch):
    w = World(monkeypatch)
    (power,) = w.get("gm", "editor/sources?q=fire+ball+arcane").json()["powers"]
    assert (power["name"].lower(), power["save"]) == ("fire ball", "spells")
    assert not w.get("gm", "editor/sources?q=dragon").json()["powers"]
    assert {w.get("ann", f"editor/{each}").status_code for each in ("sources", "layout")} == {404}


@pytest.mark.parametrize(
    "screen",
    [
        "homebrew/spell~m_sleep",
        "library/new.monster~troll",
        "library/new.item~ring_of_fire_resistance",
        "conditions/new~weary",
    ],
)
def test_a_copy_starts_with_its_models_effects(monkeypatch, screen):
    page = LexborHTMLParser(World(monkeypatch).get("gm", f"drawer/{screen}").content)
    assert json.loads(page.css_first("[data-json]").text())


def test_every_spell_monster_and_item_can_be_saved_as_it_is():
    t = Checker.of(Scene().game, GM)
    for each in (*spells(t.book), *magic_kinds(t.book).values()):
        check_told_apart(each.powers)
    for each in t.system.bestiary({}).values():
        assert all(power.name for power in each.sheet.powers), each.name
