"""Spells that ask for a use or a choice, and those that look at what the GM has hidden."""

from tests.web.cases import case, on
from tests.web.map_cases import MapWorld


def scroll(w, spell):
    """Bob's magic-user gets a scroll of it, and has read it."""
    holder = w.id("Mab")
    w.do("bob", "add_item", holder=holder, name="Scroll")
    item = w.creature("Mab").pack.items[-1].id
    w.do("gm", "inscribe", holder=holder, item=item, spell=spell)
    w.do("bob", "decipher", creature=holder, holder=holder, item=item)
    return {"creature": holder, "item": item, "spell": spell}


def from_a_scroll(spell, *targets, **fields):
    return lambda w: ("bob", {**scroll(w, spell), "targets": [w.id(each) for each in targets], **fields})


def aimed(spell, x, y, **fields):
    return lambda w: ("bob", {**scroll(w, spell), "aim": w.cell(x, y), **fields})


@case("end_map_spell", world=MapWorld)
def _(w):
    w.do("bob", "cast_scroll", **scroll(w, "m_darkness"), choice="5 ft east")
    return "gm", {"spell": next(iter(w.game.map_spells))}


case("cast_scroll:knock", from_a_scroll("m_knock"), world=MapWorld)
case("cast_scroll:wall", from_a_scroll("m_wall_of_stone", choice="5 ft east"), world=MapWorld)
case("cast_scroll:darkness", from_a_scroll("m_darkness", "Brann", use="make"), world=MapWorld)
# Each of these catches the hidden shade.
case("cast_scroll:aimed fire ball", aimed("m_fire_ball", 3, 0), world=MapWorld)
case("cast_scroll:aimed bolt", aimed("m_lightning_bolt", 3, 0), world=MapWorld)
case("cast_scroll:aimed web", aimed("m_web", 3, 1), world=MapWorld)
case("cast_scroll:aimed cloud", aimed("m_cloudkill", 4, 0), world=MapWorld)
case("cast_scroll:aimed confusion", aimed("m_confusion", 3, 0), world=MapWorld)
case("cast_scroll:aimed dispelling", aimed("m_dispel_magic", 3, 0), world=MapWorld)
case("cast_scroll:aimed at a secret door", aimed("m_darkness", 1, 9, use="make"), world=MapWorld)
case("cast_scroll:polymorph", from_a_scroll("m_polymorph_self", choice="kobold"))
case("cast_scroll:summon", from_a_scroll("m_conjure_elemental", use="fire"))
case("cast_scroll:ruling", from_a_scroll("m_contact_higher_plane"))
case("cast:monster's ward", on("gm", "Goblin 1", spell="m_protection_from_evil"))


@case("dismiss_spell")
def _(w):
    w.do("bob", "cast_scroll", **scroll(w, "m_anti_magic_shell"))
    return "bob", {"creature": w.id("Mab"), "condition": w.creature("Mab").conditions[-1].id}
