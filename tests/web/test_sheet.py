"""What the sheet offers on each line, and that paper gets every section."""

import pytest
from selectolax.lexbor import LexborHTMLParser

from tests.web.roll_under_cases import ThreeD6World


def sheet(w, who, name, query=""):
    return LexborHTMLParser(w.get(who, f"drawer/sheet/{w.id(name)}?{query}").text)


def carry(w, name, written):
    w.do("gm", "add_item", holder=w.id(name), name=written)
    return w.creature(name).pack.items[-1].id


def texts(nodes):
    return [" ".join(each.text().split()) for each in nodes]


@pytest.mark.parametrize(
    ("written", "offered"),
    [
        ("Murky potion = Poison", ["Drink"]),
        ("Ash wand = Wand of fire balls", ["Try it…"]),
        ("Ash wand", ["Try it…"]),
        ("Staff of power", ["Use…", "Equip"]),
        ("Dull ring", ["Try it…", "Equip"]),
        ("Bat wings", []),
        ("Scimitar", ["Use as sword"]),
    ],
)
def test_a_line_offers_the_likeliest_thing_to_do(w, written, offered):
    item = carry(w, "Mab", written)
    line = sheet(w, "bob", "Mab").css_first(f"#item-{item}")
    assert texts(line.css(".button, button")) == offered


def test_each_use_of_an_item_asks_only_what_it_needs(w):
    staff = carry(w, "Mab", "Staff of power")
    folds = sheet(w, "bob", "Mab", f"open={staff}").css(f"[id^=use-{staff}]:has(summary)")
    uses = {each.css_first("summary").text(): each for each in folds}
    assert "8d6" in uses["Fire ball"].text()
    assert [bool(uses[name].css("[name='targets[]']")) for name in ("Fire ball", "Strike")] == [True, False]


def test_a_player_reads_the_text_only_of_spells_that_the_party_has(w):
    w.do("gm", "learn_spell", creature=w.id("Mab"), spell="m_sleep", source="a hermit")
    lists = (sheet(w, who, "Mab", "open=learning").css_first("[id^=learn-]").text() for who in ("bob", "gm"))
    assert [("Fire Ball" in each, "A spark flies" in each) for each in lists] == [(True, False), (True, True)]


@pytest.mark.rule("spellbook")
def test_several_spells_are_learned_together_or_not_at_all(w):
    def learn(*spells):
        return w.send("bob", "learn_spell", creature=w.id("Mab"), spells=list(spells), source="a hermit").error

    before = len(w.creature("Mab").sheet.spellbook)
    assert (learn(), learn("m_sleep", "m_read_magic")) == (
        "Choose a spell to learn.",
        "Read Magic is in the book already.",
    )
    assert not learn("m_sleep", "m_shield", "m_sleep")
    assert [each.spell for each in w.creature("Mab").sheet.spellbook[before:]] == ["m_sleep", "m_shield"]


def test_the_printed_sheet_has_every_section_and_no_fields(w):
    w.do("ann", "write_notes", creature=w.id("Cleo"), notes="Owes Hal")
    carry(w, "Cleo", "Bat wings")
    paper = LexborHTMLParser(w.get("ann", f"print-{w.id('Cleo')}").text)
    for words in ("THAC0", "Paralysis", "Bat wings", "Cure Light Wounds", "Owes Hal", "XP", "Languages", "Ann"):
        assert words in paper.text()
    assert paper.css("input, select, textarea, details") == []


def test_a_heros_printed_sheet_has_every_section(monkeypatch):
    w = ThreeD6World(monkeypatch)
    paper = LexborHTMLParser(w.get("ann", f"print-{w.id('Brann')}").text)
    for words in ("Defence", "Points", "Perception", "Melee", "Gear", "Manoeuvres", "High Magic", "Notes"):
        assert words in paper.text()
