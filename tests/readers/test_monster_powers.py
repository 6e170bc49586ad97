import json

import pytest

import rules.engine  # noqa: F401 (it registers the kinds of effect)
from rules.bx.tables import stat_blocks
from rules.effects.describing import power_words
from rules.state.book import Book
from rules.state.effects import Drain, Envenom, Impose
from vtt.readers.anything import read
from vtt.readers.monsters.attacks import write_attacks


def monster(attacks="1 × claw (1d4), 1 × bite (1d6)", notes="", name="Grue", more=""):
    [found] = read(f"{name}: AC 5, HD 4, Att {attacks}, ML 8{more}\n{notes}".encode()).monsters
    return found


def said(found):
    return {each.name: power_words(Book("classic"), each) for each in found.powers}


@pytest.mark.parametrize(
    ("notes", "name", "words"),
    [
        ("- Poison: Kills in 1d4 turns, with a save at +2.", "Poison", ["with bite", "1d4 turns", "+2"]),
        ("Its claws are venomous, as its bite is: save or sleep for 2 turns.", "Poison", ["2 turns", "Asleep"]),
        ("▶ Paralysis: Its claw locks the limbs for\n1d6 rounds.", "Paralysis", ["with claw", "1d6 rounds"]),
        ("Energy drain: A victim loses two levels.", "Energy drain", ["2 levels"]),
        ("It regenerates 2 hp a round, but not from acid.", "Regeneration", ["Heals 2", "acid"]),
        ("Breath: A cone of frost 40' long, for 4d6, twice a day.", "Cold breath", ["40 ft cone", "2 a day", "4d6"]),
        ("It can breathe fire. That does 1d6 per HD.", "Fire breath", ["4d6 fire"]),
        ("Whoever meets its gaze turns to stone.", "Petrifying gaze", ["Each round", "Petrified"]),
        ("It swallows people whole. On a natural 18 they take 2d4 a round.", "Swallow whole", ["18", "2d4"]),
        ("Blood drain: It hangs on, for 1d8 damage each round.", "Blood drain", ["1d8 damage each round"]),
        ("It surprises on 1-5.", "Surprise", ["5 times in 6"]),
        ("It can only be hit by silver or enchanted weapons.", "Weapon immunity", ["silver or magic"]),
        ("It is immune to poison and cold, but fears fire.", "Immunities", ["Immune to cold and poison."]),
        ("It takes half damage from lightning.", "Resistance", ["lightning"]),
        ("Undead: As usual.", "Undead", ["sleep"]),
    ],
)
def test_a_power_takes_the_figures_in_its_text(notes, name, words):
    powers = said(monster(notes=notes))
    assert next(iter(powers)) == name
    assert [each for each in words if each not in powers[name]] == []
    assert len(powers) == 1 or name == "Petrifying gaze"


@pytest.mark.parametrize(
    "notes",
    [
        "The chest has a poison needle. A charm of silver lies inside.",
        "It can hold its breath for an hour, and cannot regenerate.",
        "It hates the undead, and is surprised only when asleep.",
        "The statues here were once turned to stone.",
        "It is not immune to fire.",
    ],
)
def test_words_about_other_things_give_no_power(notes):
    assert monster(notes=notes).powers == []


def test_riders_leave_the_attacks_and_find_them_by_name():
    found = monster("2 × claw (1d4 + 1d6 fire), 1 × sting (1d2 + poison + warts) or 1 × gaze (charm)")
    assert write_attacks(found.blows) == ["2 × claw (1d4), 1 × sting (1d2)"]
    assert {each.name: each.attacks for each in found.powers} == {
        "Poison": ("sting",),
        "Charm": (),
        "Fire": ("claw",),
        "Warts": ("sting",),
    }


def test_attacks_with_no_names_are_told_apart():
    [found] = read(b"Grue (AC 5; HD 4; #AT 2; D 2-16/1-8 + poison; SD +1 or better weapon to hit)").monsters
    assert write_attacks(found.blows) == ["1 × first attack (2d8), 1 × second attack (1d8)"]
    assert [(each.name, each.attacks) for each in found.powers] == [
        ("Poison", ("second attack",)),
        ("Weapon immunity", ()),
    ]


def test_a_namesake_gives_what_the_text_leaves_out_and_the_text_has_the_last_word():
    assert tuple(monster(name="Trolls").powers) == stat_blocks()["troll"].powers
    powers = said(monster(name="Troll", notes="It regenerates 1 hit point each round."))
    assert powers["Regeneration"].startswith("Heals 1")
    assert "Return from death" in powers


@pytest.mark.parametrize(
    ("more", "lair", "treasure"),
    [
        (", NA 2d4 (6d10), TT R (C)", "6d10", ["R", "C"]),
        (", NA 0 (1d4 × 10), TT E + 5,000gp", "1d4×10", ["E", "5,000 gp"]),
        (", NA 1d6, Wild 2d4, Lair 3d4, TT V x3", "3d4", ["V × 3"]),
        (", NA 1 (0), TT None", None, []),
    ],
)
def test_lairs_and_treasure(more, lair, treasure):
    found = monster(more=more)
    assert (found.lair, found.treasure) == (lair, treasure)


def actor(name, *items):
    items = [{"type": kind, "name": called, "system": system} for kind, called, system in items]
    data = {"type": "monster", "name": name, "system": {"hp": {"hd": "3d8"}, "ac": {"value": 5}}, "items": items}
    return read(json.dumps(data).encode()).monsters[0]


@pytest.mark.parametrize("name", ["Wight", "Barrow lord"])
def test_a_foundry_wight_keeps_its_drain(name):
    wight = actor(
        name,
        ("ability", "Undead", {"description": "Poison means nothing to it."}),
        ("ability", "Mundane weapon immunity", {"description": "Hurt only by silver or magic."}),
        ("ability", "Energy drain", {"description": "<p>A hit takes one level.</p>"}),
        ("weapon", "Touch", {"description": "<p>energy drain</p>", "damage": "0", "save": ""}),
    )
    powers = {each.name: each for each in wight.powers}
    assert powers.keys() >= {"Undead", "Weapon immunity", "Energy drain"}
    assert (powers["Energy drain"].trigger, powers["Energy drain"].effects) == ("hit", (Drain(),))
    assert (write_attacks(wight.blows), wight.tags) == (["1 × touch"], ["undead"])


@pytest.mark.parametrize("save", ["", "death"])
@pytest.mark.parametrize("name", ["Medusa", "Snake-haired queen"])
def test_a_foundry_medusas_snakes_poison_and_her_gaze_petrifies(name, save):
    medusa = actor(
        name,
        ("ability", "Petrification", {"description": "Whoever looks at her is turned to stone.", "save": save}),
        ("ability", "Poison", {"description": "Save, or die in 1 turn.", "save": save}),
        ("weapon", "Snake-Bites", {"damage": "1d6", "save": "death"}),
    )
    assert [each.effects for each in medusa.powers if each.trigger == "hit"] == [(Envenom(onset="1 turn"),)]
    assert [each.effects for each in medusa.powers if each.trigger == "round"] == [(Impose("petrified"),)]
