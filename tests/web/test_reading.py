"""Names open their articles, and players read only what their characters know."""

import html
import re

import pytest

from rules.articles.contents import about, contents
from rules.articles.items import gear_texts
from rules.articles.mentions import Mentions
from rules.gear.wares import wares
from rules.options import PRESETS
from rules.state.book import Book
from rules.state.game import Game
from rules.table.table import Person
from rules.visibility import view_for
from tests.web.crawl_cases import read_scroll

NOTHING = "Your characters know nothing more of that."


def words(response):
    assert response.status_code == 200
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", response.text)).split())


def read(w, who, subject):
    return words(w.get(who, f"drawer/about{'' if subject.startswith('?') else '/'}{subject}"))


def terms(page):
    """Each name that can be opened, with its address."""
    found = re.findall(r'class="term" hx-get="([^"]+)"(?![^>]*hx-include)[^>]*>([^<]+)<', page)
    return {html.unescape(name): html.unescape(address) for address, name in found}


def listed(w, who, address):
    return list(terms(w.get(who, f"drawer/{address}").text))


@pytest.mark.parametrize("preset", ["house", "classic", "three-d6"])
def test_all_that_the_gm_s_book_lists_has_an_article(preset):
    view = view_for(Game(book=Book(preset)), Person("gm", "GM", gm=True))
    headings = contents(view)
    assert {"monster", "gear", "condition"} <= {each.kind for each in headings}
    for kind in {each.kind for each in headings}:
        for heading in [each for each in headings if each.kind == kind][::7]:
            (article,) = about(view, heading.subject)
            assert article.name == heading.name
            assert article.text or article.figures


def test_every_ware_is_described():
    assert {each.key for preset in PRESETS for each in wares(Book(preset))} <= gear_texts().keys()


@pytest.mark.parametrize(
    ("subject", "figures"),
    [
        ("gear.long_bow", ["Damage 1d6", "70 / 140 / 210 ft", "Shoots arrows", "Weight 30 coins", "Price 40 gp"]),
        ("gear.chainmail", ["AC 5 [14]", "Weight 400 coins"]),
        ("gear.torch", ["6 turns", "Price 1 gp for 6"]),
        ("spell.m_fire_ball", ["Arcane spell, level 3", "240", "20 ft radius", "half on a save"]),
        ("monster.troll", ["Hit Dice 6+3*", "Morale 10", "Alignment chaotic", "only you see this"]),
        ("condition.entangled", ["Cannot move, attack, cast"]),
        ("?name=Shield", ["Arcane spell, level 1", "AC 1 better"]),
        ("?name=Hold+Person", ["Cleric spell, level 2", "Arcane spell, level 3"]),
    ],
)
def test_an_article_has_its_figures(w, subject, figures):
    text = read(w, "gm", subject)
    assert [each for each in figures if each not in text] == []


def test_hidden_and_missing_answer_alike(w):
    shade = w.keep_secrets()
    w.do("gm", "add_monsters", monster="troll", hidden=True)
    hidden = [f"creature.{shade}", f"mark.{w.id('Brann')}.0", "monster.troll"]
    hidden += ["spell.m_fire_ball", "?name=Shade", "?name=Troll", "?name=Ring+of+woe", "?name=Marked"]
    hidden += [next(each.subject for each in contents(view_for(w.game, Person("", "", gm=True)), "item"))]
    missing = ["", "x", "spell.", "spell.x", "creature.x", "mark.x.y", "state.x", "carried.x", "x?weapon=", "?name=x"]
    assert {read(w, "ann", each or "?") for each in hidden + missing} == {NOTHING}
    assert [each for each in hidden if "has nothing on that" in read(w, "gm", each)] == []
    for sought in ("rubbery", "shade", "woe", "fire+ball"):
        assert listed(w, "ann", f"book?q={sought}") == []


def test_players_read_how_a_monster_looks_by_the_name_that_they_were_given(w):
    w.do("gm", "add_monsters", monster="troll")
    w.do("gm", "add_monsters", monster="doppelganger", alias="Goblin")
    troll = read(w, "ann", f"creature.{w.id('Troll')}")
    assert ("rubbery" in troll, re.search(r"fire|\d", troll)) == (True, None)
    assert read(w, "ann", f"creature.{w.id('Goblin 3')}") == read(w, "ann", f"creature.{w.id('Goblin 1')}")
    assert "Doppel" in read(w, "gm", f"creature.{w.id('Goblin 3')}")
    assert listed(w, "ann", "book/monster") == ["Goblin", "Troll"]


def test_what_was_seen_can_be_read_from_the_log_after_it_has_gone(w):
    w.do("ann", "say", text="Troll appears.")
    assert read(w, "ann", "?name=Troll") == read(w, "ann", "?name=Fire+Ball") == NOTHING
    w.do("gm", "add_monsters", monster="troll", count="2")
    _, scroll = read_scroll(w)
    w.do("bob", "decipher", **scroll)
    w.do("bob", "cast_scroll", creature=scroll["creature"], item=scroll["item"], spell="m_shield")
    w.do("bob", "learn_spell", creature=w.id("Mab"), spell="m_sleep", source="a teacher")
    w.do("gm", "remove_condition", creature=w.id("Mab"), condition=w.creature("Mab").conditions[0].id)
    assert read(w, "ann", "spell.m_shield") == NOTHING
    w.do("gm", "dismiss", creatures=[w.id("Troll 1"), w.id("Troll 2")])
    opens = terms(w.get("ann").text)
    assert "rubbery" in words(w.get("ann", opens["Troll"])) == read(w, "ann", "?name=Troll+2")
    assert "Arcane spell, level 1" in words(w.get("ann", opens["Shield"]))


def test_an_item_is_read_by_its_face_until_it_is_identified(w):
    w.do("gm", "give_loot", loot="Bent stick = Wand of fire balls: 7 charges")
    wand = w.game.stash.items[-1].id
    assert read(w, "ann", f"carried.{wand}") == "Bent stick Gear It has no rules that you know of."
    assert "7 left" in read(w, "gm", f"carried.{wand}")
    assert listed(w, "ann", "book/item") == []
    w.do("gm", "identify", holder="stash", item=wand)
    assert "6d6" in words(w.get("ann", f"drawer/party?open={wand}"))
    assert [each.lower() for each in listed(w, "ann", "book/item")] == ["wand of fire balls"]


def test_a_spell_is_known_once_its_scroll_is_read(w):
    _, fields = read_scroll(w)
    w.do("gm", "inscribe", holder=fields["holder"], item=fields["item"], spell="m_fire_ball")
    assert "Fire Ball" not in read(w, "ann", f"carried.{fields['item']}")
    w.do("bob", "decipher", **fields)
    assert "Fire Ball" in read(w, "ann", f"carried.{fields['item']}")
    assert listed(w, "ann", "book/spell?q=fire+ball") == ["Fire Ball"]


def test_a_mark_tells_what_it_does(w):
    w.do("gm", "add_condition", creatures=[w.id("Brann")], name="Idol's favour", attack=2, duration="3 turns")
    w.do("gm", "add_condition", creatures=[w.id("Goblin 1")], name="Webbed", defence=-4)
    w.hp("Mab", "-10")
    opens = terms(w.get("ann").text.partition('id="log"')[0])
    favour, web = (words(w.get("ann", opens[name])) for name in ("Idol's favour", "Webbed"))
    assert ("+2" in favour, "Time left 3 turns" in favour) == (True, True)
    assert ("Cannot move, attack, cast" in web, "4" in web) == (True, False)
    assert "The rule:" in read(w, "ann", f"state.{w.id('Mab')}")


def test_every_name_on_a_screen_opens_something(w):
    w.keep_secrets()
    w.do("ann", "cast", creature=w.id("Cleo"), spell="c_cure_light_wounds", targets=[w.id("Brann")])
    w.fight()
    w.do("ann", "attack", attackers=[w.id("Brann")], targets=[w.id("Goblin 1")], faces=[19, 3])
    screens = ["", "drawer/record", *(f"drawer/sheet/{w.id(each)}" for each in ("Cleo", "Mab"))]
    for who in ("ann", "gm"):
        assert {"Goblin 1", "Cure Light Wounds"} <= terms("".join(w.frames[who]).replace('\\"', '"')).keys()
        for address in {address for screen in screens for address in terms(w.get(who, screen).text).values()}:
            assert "<h2>" in w.get(who, address).text, (who, address)
    # The bar's button sends the chosen weapon along.
    brann = w.creature("Brann")
    assert "Sword" in w.get("ann", f"drawer/about/{brann.id}?weapon={brann.pack.items[0].id}").text


@pytest.mark.parametrize(
    ("gm", "text", "names"),
    [
        (True, "Mab casts Cure Light Wounds by the light of a candle.", ["Cure Light Wounds"]),
        (True, "3 Orcs and a Hydra (7 HD) wander by.", ["Orc", "Hydra (7 HD)"]),
        (False, "3 Orcs wander by.", []),
        (False, "Brann hits Goblin 2 with sword, and Goblin 21 flees.", ["Goblin 2", "sword", "Goblin"]),
        (False, "Brann: Paralysed. The swordsman is held up.", ["Paralysed"]),
    ],
)
def test_names_are_found_in_a_line(w, gm, text, names):
    pieces = list(Mentions(view_for(w.game, Person("", "", gm))).split(text))
    assert ("".join(words for words, _ in pieces), [name for _, name in pieces if name]) == (text, names)


def test_a_name_stays_text(w):
    name = 'Imp "><b>&x=1'
    w.do("gm", "add_foe", name=name, ac=7, hp="4")
    page = w.get("ann", "drawer/record").text
    assert "<b>&x" not in page
    assert name in words(w.get("ann", terms(page)[name]))


def test_the_book_is_searched_by_its_text_and_puts_names_first(w):
    assert listed(w, "gm", "book?q=sleep")[0] == "Sleep"
    assert "Troll" in listed(w, "gm", "book/monster?q=rubbery")
