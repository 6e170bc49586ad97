"""A place's notes as a page."""

import json

import pytest
from bs4 import BeautifulSoup

from rules.state.book import Book
from rules.state.crawl import Band, Memory, Place
from vtt.screen.place_page import place_page

OTHERS = [
    Place(id="up3", name="Well", order=1, key="3", level="Upper"),
    Place(id="low3", name="Crypt", order=2, key="3", level="Lower"),
    Place(id="up12", name="False Tomb", order=3, key="12a", level="Upper"),
    Place(id="b2", name="Cave", order=4, key="B2"),
    Place(id="d4", name="Pit", order=6, key="D4"),
    Place(id="elsewhere", name="Inn", order=5, key="4", adventure="another"),
]


def page(notes, **fields):
    place = Place(id="here", name="Hall", order=9, key="9", level="Lower", notes=notes, **fields)
    return BeautifulSoup(place_page(place, [*OTHERS, place], Book("house"), {}), "html.parser")


def buttons(soup, kind):
    return {each.text: json.loads(each["data-command"]) for each in soup.select(f"button.{kind}")}


def test_dice_and_chances_roll_in_secret_and_other_figures_do_not():
    text = (
        "Takes **2d6+1** damage, or 2-8 points, 2-in-6, on a 1-2 on d6, 25% chance of 1d4 x 100 gp. HD 1-1, 10' deep."
    )
    rolls = buttons(page(text), "rolls")
    assert list(rolls) == ["2d6+1", "2-8", "2-in-6", "1-2 on d6", "25%", "1d4 x 100"]
    assert rolls["2d6+1"] == {"command": "say", "text": "/r 2d6+1", "audience": "gm"}


@pytest.mark.parametrize(
    ("text", "linked"),
    [
        ("Stairs to room 3.", ["low3"]),
        ("See rooms 12a and 3, not room 4, room 9 or 3 coins.", ["up12", "low3"]),
        ("On to **3: Crypt** and 12a (False Tomb), but not 3: Cellar.", ["low3", "up12"]),
        ("A tunnel to B2, and d4 steps to D4.", ["b2", "d4"]),
        ("[[False Tomb|the tomb]] and [a cave](#b2-cave)", ["up12", "b2"]),
    ],
)
def test_rooms_link_within_the_adventure_and_on_their_own_level_first(text, linked):
    assert [each["href"] for each in page(text).select("a")] == [f"#places/{key}" for key in linked]


def test_monsters_come_on_unless_they_are_only_mentioned_or_were_met():
    text = "The goblins keep 1d4 giant rats and two orcs. Three skeletons. Carved with a ghoul. In the shadows."
    soup = page(text, monsters=(Band("goblin", "6"),), memory=(Memory("killed", "Skeleton", 1, "skeleton"),))
    found = buttons(soup, "rouses")
    assert list(found) == ["goblins", "1d4 giant rats", "two orcs"]
    assert found["goblins"] == {"command": "rouse_place", "place": "here", "monster": "goblin", "on_map": True}
    assert found["two orcs"] == {"command": "add_monsters", "count": "2", "monster": "orc"}
    assert soup.text.strip() == text


def test_boxed_text_is_read_out_as_plain_words_without_the_notes_around_it():
    soup = page("Secret.\n\n> A *cold* hall.\n>\n> 3 orcs stare.\n\nAlso secret.")
    assert buttons(soup, "reads")["Read to the players"]["text"] == "A cold hall.\n3 orcs stare."


def test_markup_stays_text_and_only_its_own_pictures_show():
    soup = page('<script>x</script> **1d6** "<b>" ![map](1) ![far](http://example.com/a.png)', pictures=("abc",))
    assert not soup.select("script, b")
    assert soup.select_one("p > strong > button")
    assert [each["src"] for each in soup.select("img")] == ["picture/abc"]


def test_a_callout_loses_its_mark_and_only_a_description_can_be_read_out():
    soup = page("> [!quote] Cold air.\n\n> [!danger] Trap: a net\n\n> [!note]\n> The key is false.")
    assert [each["text"] for each in buttons(soup, "reads").values()] == ["Cold air."]
    assert "[!" not in soup.text
    assert "Trap: a net" in soup.text
