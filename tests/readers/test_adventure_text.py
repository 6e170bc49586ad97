"""What becomes of an adventure's text, and what is taken for an adventure."""

import json
import re
from random import Random

import pytest
from django.core.management import call_command

from rules.refusal import Refusal
from tests.readers.test_adventure_keys import NAMED, TEXTS, laid_out
from vtt.readers.adventures.found import AdventureFindings
from vtt.readers.adventures.reading import LONGEST_ADVENTURE, MOST_PLACES, read_adventure, read_place
from vtt.readers.anything import read

KEY = laid_out("## {key}. {name}\n{text}\n")
SEEN = "Cold spray blows in through a gap in the rocks."


def room(text):
    return read_adventure(f"## 1. Cave\n\n{text}\n\n## 2. Loft\nNets.\n").places[0]


@pytest.mark.parametrize(
    "box",
    [
        "> {}",
        "> *{}*",
        "_{}_",
        "> [!read-aloud]\n> {}",
        "> [!note]+ Read Aloud\n> {}",
        "**Read aloud:** {}",
        "> **Boxed text**: {}",
    ],
)
def test_boxed_text(box):
    place = room(box.format(SEEN) + "\n\nA crab hides.")
    assert (place.aloud, place.notes) == (SEEN, "A crab hides.")


def test_boxed_text_after_its_cue_is_unwrapped():
    assert room("When the party enters, read the following:\n\nCold spray\nblows in.").aloud == "Cold spray blows in."


@pytest.mark.parametrize(
    "text",
    [
        "> **Design:** this room teaches caution.",
        "> [!warning]\n> The floor is false.",
        "> Crab: AC 3, HD 1",
        "> The spray does 1d4 damage.",
        "If they lift the slab, read the following:\n\n> Bones lie beneath.",
        "Under the moss is carved:\n\n> The word is herring.",
        "Wet.\n\nA crab hides.\n\n> It fears fire.",
    ],
)
def test_what_might_give_a_secret_away_is_not_read_aloud(text):
    assert (room(text).aloud, room(text).notes) == ("", text)


def test_a_second_box_stays_in_the_notes():
    place = room(f"> {SEEN}\n\nLater.\n\n> The crab rises.")
    assert (place.aloud, place.notes) == (SEEN, "Later.\n\n> The crab rises.")


def test_pictures():
    assert room("![a](<maps/é 1.png>)\n\n![[crab.jpg|200]]").pictures == ["maps/é 1.png", "crab.jpg"]


def test_running_heads_are_taken_out_of_the_sentence_that_they_broke():
    text = "1. CAVE: A skiff rots\n7\nTHE DARK LIGHT\non the shingle.\n2. LOFT: Nets\n8\nTHE DARK LIGHT\nhang.\n"
    assert read_adventure(text).places[0].notes == "A skiff rots on the shingle.\n\n7 THE DARK LIGHT"


def test_places_are_joined_and_split_by_their_spans():
    found = read_adventure(KEY)
    first, second = found.places[:2]
    assert read_place(found.source, first.start, first.end) == first
    joined = read_place(found.source, first.start, second.end)
    assert (joined.key, joined.notes) == ("1", f"{TEXTS[0]}\n## 2. Net Loft\n{TEXTS[1]}")
    half = read_place(found.source, found.source.index(TEXTS[0]), first.end)
    assert (half.key, half.notes) == (None, TEXTS[0])


SCRAPS = [
    *NAMED,
    "{text}\n",
    "\n",
    "> {text}\n",
    "*{text}*\n\n",
    "## {name}\n",
    "**{name}**\n",
    "{NAME}\n",
    "## Level {key}\n",
    "{key}\n",
    "| {key} | {name} | {text} |\n",
    "| Room | {name} |\n",
    "   - {text}\n",
    "A. {NAME}\n",
    "ENTRANCE: {text}\n",
    "## Appendix {name}\n",
    "{name} (d4)\n",
    "{key} {name}: AC 6, HD 1\n",
    "> [!quote] {name}\n> {text}\n",
    "---\n",
    "## {key}. {text} {text}\n",
    "**{key}. {text}** {text}\n",
    "### Entrance {name}\n",
    "## {text} {text} {text}\n",
    "**Lower level {name}:** {text}\n",
    "- **{name}:** {text}\n",
    "B. {NAME}: {text}\n",
]


@pytest.mark.parametrize("seed", range(6))
def test_no_word_is_dropped(seed):
    random = Random(seed)
    for _ in range(12):
        words = (f"Zq{''.join(random.choices('abcdefgh', k=6))}" for _ in iter(int, 1))
        usual, text = random.choice(NAMED), ""
        for key in range(1, 12):
            for scrap in (usual, *random.choices(SCRAPS, k=random.randrange(3))):
                name, sentence = next(words), f"{next(words)} lies by the door of {next(words)}."
                text += scrap.format(key=key, name=name, NAME=name.upper(), text=sentence)
        found = read_adventure(text)
        spans = [found.source[each.start : each.end] for each in found.places]
        assert "".join([found.before, *spans, found.after]) == found.source
        kept = [found.before, found.after, *(f"{p.level} {p.name} {p.aloud} {p.notes}" for p in found.places)]
        lost = set(re.findall(r"zq\w{6}", text.lower())) - set(re.findall(r"zq\w{6}", " ".join(kept).lower()))
        assert not lost, text


@pytest.mark.parametrize(
    "text",
    [
        "1. Cave Crab: AC 3, HD 1, ML 7\n2. Pit Eel: AC 7, HD 2, ML 8\n3. Gull: AC 8, HD 1, ML 5\n",
        "## 1. Crab\nIt is red and lives long.\nAC 3, HD 1, ML 7\n## 2. Eel\nIt is long and bites.\nAC 7, HD 2, ML 8\n",
        "".join(f"## {name}\nIt lurks.\nAC 3, HD 1, ML 7\n" for name in ("Cave Bear", "Pit Eel", "Tomb Rat")),
        "d4 Rooms\n" + laid_out("{key}. {name}: {text}\n"),
        "Smells\n1. Tar\n2. Wet floor\n3. Old fish\n4. Smoke\n",
        "| d4 | Room |\n|---|---|\n" + laid_out("| {key} | {text} |\n"),
        "1-2 A cave with a low ceiling and a pool\n3-5 A hall with a broken stair in it\n6 A door that is stuck fast\n",
    ],
)
def test_stat_blocks_and_tables_are_not_taken_for_a_key(text):
    found = read(text.encode())
    assert not isinstance(found, AdventureFindings)
    assert found.every()


def test_the_gm_can_say_what_it_is():
    text = b"1. Tar\n2. Rope\n3. Fish\n4. Smoke\n"
    assert [each.name for each in read(text, kind="adventure").adventure.places] == ["Tar", "Rope", "Fish", "Smoke"]
    assert read(laid_out("{key}. {name}: {text}\n").encode(), kind="table").tables
    with pytest.raises(Refusal, match="No key was found"):
        read(b"Only a sentence.", kind="adventure")


def test_limits():
    with pytest.raises(Refusal, match="1,000,000 characters"):
        read_adventure("a" * (LONGEST_ADVENTURE + 1))
    with pytest.raises(Refusal, match="5,000 numbered lines"):
        read_adventure("1. Tar\n2. Rope\n" * 2501)
    with pytest.raises(Refusal, match="1,000 places"):
        read_adventure("".join(f"## {key}. Cell\nDamp.\n" for key in range(1, MOST_PLACES + 2)))


def test_the_command(tmp_path, capsys):
    path = tmp_path / "dark-light.md"
    path.write_text(KEY.replace(TEXTS[0], f"> {SEEN}\n\n3 Crabs: AC 3, HD 1, ML 7\n\nA box holds 40 gp."))
    call_command("read", "--json", path)
    answer = json.loads(capsys.readouterr().out)
    cave = answer["places"][0]
    assert (answer["name"], answer["tables"], cave["key"], cave["coins"]) == ("Dark light", [], "1", {"gp": 40})
    assert cave["text"].startswith(SEEN)
    assert [(each["name"], each["count"]) for each in cave["monsters"]] == [("Crab", 3)]
    call_command("read", path)
    assert "1. Boat Cave: 3 × Crab, 40 gp, boxed text\n" in capsys.readouterr().out


def test_wrapped_text_becomes_paragraphs_and_a_stat_line_keeps_its_own():
    wrapped = "Three crabs live under the skiff of\nOld Tom, and come out at low\nwater.\n"
    wrapped += "They are hungry all of the long day.\n"
    wrapped += "3 Crabs: AC 3, HD 1, #At 2 claws,\nML 7\nHP 4 ☐☐☐☐\n- a rope\n- an oar"
    assert room(wrapped).notes == (
        "Three crabs live under the skiff of Old Tom, and come out at low water.\n\n"
        "They are hungry all of the long day.\n\n3 Crabs: AC 3, HD 1, #At 2 claws, ML 7\nHP 4 ☐☐☐☐\n- a rope\n- an oar"
    )


def test_a_numbered_list_of_powers_does_not_make_a_bestiary_an_adventure():
    powers = "".join(f"{number}. **Glare:** {TEXTS[0]}\n" for number in (1, 2, 3))
    book = "".join(f"## Crab {letter}\nAC 3, HD 1, ML 7\n\n{SEEN * 4}\n\n" for letter in "BCDEFGHJ") + powers
    assert len(read(book.encode()).monsters) == 8
