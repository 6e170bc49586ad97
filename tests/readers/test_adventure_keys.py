"""Finding the key, however its author laid it out."""

import pytest

from vtt.readers.adventures.reading import read_adventure, recognise_adventure

ROOMS = [
    ("Boat Cave", "A skiff rots on the shingle, and the tide runs in under the door."),
    ("Net Loft", "Nets hang from the ceiling. A ladder goes down to the cellar."),
    ("Salt Store", "Sacks line one wall, and something has gnawed at all of them."),
    ("Lamp Room", "The great lens is cracked. Gulls nest all over the floor."),
]
NAMES, TEXTS = zip(*ROOMS, strict=True)


def laid_out(pattern, keys="1 2 3 4"):
    rooms = zip(keys.split(), ROOMS, strict=False)
    return "".join(pattern.format(key=key, name=name, NAME=name.upper(), text=text) for key, (name, text) in rooms)


def keys_of(text):
    return " ".join(place.key or "-" for place in recognise_adventure(text).places)


def levels_of(text):
    return [(place.level, place.key) for place in recognise_adventure(text).places]


NAMED = [
    "### {key}. {name}\n{text}\n\n",
    "## {key} – {name} {{#room}}\n\n{text}\n\n",
    "# {key}: {name} #\n{text}\n",
    "#### **{key}** {name}\n{text}\n",
    "## Room {key}: {name}\n{text}\n",
    "## 🕯️ Dungeon Room {key} - {name}\n{text}\n",
    "Raum {key}: {name}\n{text}\n",
    "## Area #{key} — {name}\n{text}\n",
    "## [{key}. {name}](rooms.md)\n{text}\n",
    "## {name} ({key})\n{text}\n",
    "## {name} [Area {key}]\n{text}\n",
    "{key}. {name}\n-----\n{text}\n\n",
    "**{key}) {NAME}:** {text}\n\n",
    "**{key}. {name}.** {text}\n",
    "**{key}. {name}**: {text}\n",
    "**{key}. {name}: **{text}\n",
    "**{key}.** **{name}** - {text}\n",
    "**{key}.** {name}: {text}\n",
    "***{key}. {name}.*** {text}\n",
    "__{key}\\. {name}__\n\n{text}\n\n",
    "{key}. *{name}.* {text}\n",
    "{key}. **{name}:** {text}\n",
    "- **{key}: {name}.** {text}\n",
    "{key}. {NAME}: {text}\n",
    "{key}.{name}: {text}\n",
    "{key} {NAME}\n{text}\n",
    "{key}\t{name}. {text}\n",
    "({key}) {name} – {text}\n",
    "[{key}] {name}\n{text}\n\n",
    "#{key} {name}: {text}\r\n",
    "ROOM {key}\n{NAME}\n{text}\n\n",
    "**Area {key}**\n\n**{name}**\n\n{text}\n\n",
    "{key}. {name}: {text} ",
]


@pytest.mark.parametrize("pattern", NAMED)
def test_a_layout_gives_its_keys_names_and_text(pattern):
    places = recognise_adventure("The lighthouse is dark.\n\n" + laid_out(pattern)).places
    assert [(each.key, each.name, each.notes) for each in places] == list(zip("1234", NAMES, TEXTS, strict=True))


@pytest.mark.parametrize(
    "pattern", ["**{key}** {text}\n\n", "{key} {text}\n", "{key}) {text}\n", "## {key}\n{text}\n", "{key}.\n{text}\n"]
)
def test_a_room_with_no_name_borrows_its_first_words_and_keeps_them(pattern):
    places = read_adventure(laid_out(pattern)).places
    assert [each.notes for each in places] == list(TEXTS)
    assert (places[0].key, places[0].name) == ("1", "A skiff rots on the shingle")


@pytest.mark.parametrize(
    "pattern", ["### {key}. {name}\n{text}\n", "**{key}) {name}:** {text}\n", "{key}: {name}. {text}\n"]
)
@pytest.mark.parametrize(
    "keys",
    [
        "17 18 19 20",
        "A B C D",
        "A B C1 C2",
        "1 1a 1b 2",
        "I II III IV",
        "T1 T2 T3 T4",
        "1.1 1.2 2.1 2.2",
        "1-1 1-2 1-3 2-1",
        "0104 0311 0312 1207",
        "01.04 03.11 03.12 12.07",
        "1 2-4 5 6",
        "1 2 4 5",
        "101 102 201 202",
        "K-1 K-2 K-3 K-4",
        "0 1 2 3",
    ],
)
def test_keys_are_kept_as_printed(pattern, keys):
    assert keys_of(laid_out(pattern, keys)) == keys


def test_numbers_in_words():
    assert keys_of(laid_out("## Room {key}: {name}\n{text}\n", "One Two Three Four")) == "1 2 3 4"


@pytest.mark.parametrize(
    ("pattern", "keys"), [("**[{key}]** {text}\n", "3,4 3,5 12,1"), ("**{key}** {text}\n", "A1 A4 C7")]
)
def test_hexes_by_column_and_row(pattern, keys):
    assert keys_of(laid_out(pattern, keys)) == keys


def test_circled_numbers():
    assert keys_of(laid_out("{key} {name}: {text}\n", "① ② ③ ④")) == "1 2 3 4"


def test_a_key_that_is_a_table():
    text = "| Room | Name | Notes |\n|---|---|---|\n" + laid_out("| {key} | {name} | {text} |\n")
    assert [(each.name, each.notes) for each in recognise_adventure(text).places] == ROOMS


def test_hexes_may_come_in_any_order():
    assert keys_of(laid_out("**{key} {name}**\n{text}\n\n", "0907 0203 0511 0102")) == "0907 0203 0511 0102"


def test_rooms_that_columns_put_out_of_order():
    assert keys_of(laid_out("**{key}. {name}:** {text}\n\n", "1 3 2 4")) == "1 3 2 4"


def test_a_room_that_is_set_unlike_the_others_fills_their_gap():
    text = laid_out("### {key}. {name}\n{text}\n\n").replace("### 3. Salt Store\n", "3) Salt Store: ")
    assert keys_of(text) == "1 2 3 4"


def test_a_gap_in_the_count_is_warned_of():
    [warning] = read_adventure(laid_out("## {key}. {name}\n{text}\n", "1 2 4 5")).warnings
    assert "from 2 to 4" in warning


@pytest.mark.parametrize(
    "pattern", ["## {key}. {name}\n{text}\n\n", "**{key}. {name}** {text}\n\n", "{key}. {name}: {text}\n\n"]
)
@pytest.mark.parametrize("room", range(4))
@pytest.mark.parametrize("items", [2, 3, 7])
def test_a_list_stays_in_its_room(pattern, room, items):
    listed = "".join(f"{number}. A jar of pickled eels\n" for number in range(1, items + 1))
    places = read_adventure(laid_out(pattern).replace(TEXTS[room], f"{TEXTS[room]} Here are:\n\n{listed}")).places
    assert [each.name for each in places] == list(NAMES)
    assert places[room].notes.count("pickled") == items


def test_numbers_that_a_wrap_or_a_stat_line_puts_first_are_no_rooms():
    text = (
        "1. Boat Cave: The keeper has fled to room\n2. He will not come back before\n3 days have passed.\n"
        "2 Crabs: AC 3, HD 1, ML 7\nHP 4 ☐☐☐☐\n3 ☐☐☐\n2. Net Loft: Nets hang from the ceiling.\n"
        "3 Gulls (AC 8, HD 1)\n3. Salt Store: Sacks line the wall of this room.\n"
    )
    assert [each.name for each in recognise_adventure(text).places] == list(NAMES[:3])


@pytest.mark.parametrize("title", ["**Wandering monsters (d6)**", "Rumours", "## Hooks", "Each turn, roll 1d6:"])
@pytest.mark.parametrize("first", [True, False])
def test_a_table_beside_the_key_is_no_part_of_it(title, first):
    table = f"{title}\n" + "".join(
        f"{number}. A door bangs in the tower, and a gull cries.\n" for number in range(1, 7)
    )
    key = "Key\n" + laid_out("{key}. {text}\n")
    assert keys_of(f"{table}\n{key}" if first else f"{key}\n{table}") == "1 2 3 4"


def test_a_list_of_contents_and_a_maps_numbers_are_no_rooms():
    text = laid_out("{key}. {name}\n") + "\n" + laid_out("**{key}**\n\n") + laid_out("{key}. {name}: {text}\n")
    assert [each.notes for each in read_adventure(text).places] == list(TEXTS)


@pytest.mark.parametrize(
    ("title", "room"),
    [
        ("## {}\n", "### {key}. {name}\n{text}\n"),
        ("## {}\n", "{key}. {text}\n"),
        ("\n**{}**\n", "{key}. **{name}:** {text}\n"),
        ("{}\n", "{key}. {NAME}: {text}\n"),
        ("## {}\n", "## {key}. {name}\n{text}\n"),
    ],
)
@pytest.mark.parametrize("second", ["1 2 3 4", "5 6 7 8"])
def test_levels(title, room, second):
    text = (
        "# The Light\n\n"
        + title.format("Level 1")
        + laid_out(room)
        + title.format("Level 2: Below")
        + laid_out(room, second)
    )
    assert levels_of(text) == [("Level 1", key) for key in "1234"] + [("Level 2: Below", key) for key in second.split()]


def test_a_levels_introduction_is_a_place_of_its_own():
    text = "".join(f"\n**{name}**\nIt drips.\n" + laid_out("{key}. {text}\n", "1 2 3") for name in ("Rock", "Reef"))
    places = recognise_adventure(f"**The Light**\n\nIt is dark.\n{text}").places
    assert [(each.level, each.key) for each in places] == [(a, b) for a in ("Rock", "Reef") for b in (None, *"123")]
    assert (places[4].name, places[4].notes) == ("Reef", "It drips.")


@pytest.mark.parametrize("lair", ["{}. REEF LAIR\n", "## {}. Reef Lair\n"])
def test_lettered_lairs_hold_rooms(lair):
    room = "{key}. {NAME}: {text}\n"
    assert keys_of(lair.format("A") + laid_out(room) + lair.format("B") + laid_out(room, "5 6")) == "1 2 3 4 5 6"


def test_numbered_sites_hold_numbered_rooms():
    text = "".join(f"**{number}. Camp**\n" + laid_out("{key}. {text}\n") + "\n" for number in (1, 2))
    assert levels_of(text) == [(level, key) for level in ("1. Camp", "2. Camp") for key in "1234"]


def test_numbered_chapters_are_no_rooms():
    rooms = laid_out("### {key}. {name}\n{text}\n")
    found = read_adventure(f"## 1. Background\nDark.\n## 2. The Light\n{rooms}## 3. Rewards\nThanks.\n")
    assert [each.name for each in found.places] == list(NAMES)
    assert (found.before, found.after) == ("## 1. Background\nDark.\n", "## 3. Rewards\nThanks.\n")


def test_a_rooms_own_headings_stay_in_it_and_an_appendix_does_not():
    text = laid_out("## {key}. {name}\n{text}\n### Treasure\nNone.\n## Cave Crab\nAC 3, HD 1\n")
    found = read_adventure(f"{text}## Appendix\n## 1. Eel\nLong.\n## 2. Gull\nLoud.\n")
    assert [each.notes.endswith("AC 3, HD 1") for each in found.places] == [True] * 4
    assert found.after.startswith("## Appendix")


def test_an_unnumbered_entrance():
    assert keys_of("# The Light\nDark.\n## Entrance\nSteps.\n" + laid_out("## {key}. {name}\n{text}\n")) == "- 1 2 3 4"


@pytest.mark.parametrize("pattern", ["## {name}\n{text}\n", "**{name}:** {text}\n\n"])
def test_rooms_with_no_numbers(pattern):
    found = recognise_adventure("# The Light\nIt is dark.\n\n" + laid_out(pattern))
    assert [(each.key, each.name, each.notes) for each in found.places] == [(None, *room) for room in ROOMS]
    assert found.name == "The Light"


def test_lairs_and_entrances_whose_titles_run_into_their_text():
    room = "{key}. {NAME}: {text}\n"
    text = f"A. REEF: It drips.\n{laid_out(room)}B. ROCK: It is dry.\nENTRANCE: Steps.\n{laid_out(room, '5 6')}"
    places = recognise_adventure(text).places
    assert " ".join(each.key or each.name for each in places) == "A. Reef 1 2 3 4 B. Rock Entrance 5 6"
    assert (places[0].notes, places[6].notes, places[7].level) == ("It drips.", "Steps.", "B. Rock")


def test_a_name_in_capitals_that_was_wrapped():
    place = read_adventure("1. THE OLD KEEPER'S NET LOFT AND\nSALT STORE: Nets hang.\n2. CAVE: Wet.\n").places[0]
    assert (place.name, place.notes) == ("The Old Keeper's Net Loft and Salt Store", "Nets hang.")


def test_a_markdown_list_numbered_all_with_ones():
    assert keys_of(laid_out("1. **{name}.** {text}\n")) == "1 2 3 4"


def test_small_letters_are_a_key_only_where_there_is_no_other():
    parts = laid_out("{key}) {name}: {text}\n", "a b c d")
    assert keys_of(parts) == "a b c d"
    assert keys_of(f"1. Hall: It is long.\n{parts}2. Tower: It has a stair to the roof.\n") == "1 2"


def test_a_table_just_above_does_not_lend_the_key_its_die():
    assert (
        keys_of("**Wanderers (d4)**\n1-3. Gulls\n4. Crabs\n\n" + laid_out("**{key}. {name}:** {text}\n")) == "1 2 3 4"
    )


@pytest.mark.parametrize("pattern", ["**{key}:** {text}\n", "{key}. {text}\n", "**{key}** {text}\n"])
def test_a_room_that_was_joined_to_the_line_before(pattern):
    text = laid_out(pattern).replace(f"{TEXTS[1]}\n", f"{TEXTS[1]} ")
    assert [each.notes for each in read_adventure(text).places] == list(TEXTS)


def test_a_paragraph_about_names_is_no_title_of_a_list():
    above = "**Gull names**: Squall, Biscuit, Old Tom, Longbeak, Fishwife, Admiral and Second Helpings.\n\n"
    assert keys_of(above + laid_out("**{key}** {text}\n\n", "1 2 3")) == "1 2 3"


def test_levels_whose_names_run_into_a_paragraph():
    room = "{key}. **{name}:** {text}\n"
    text = f"**Upper floor:** Dry.\n{laid_out(room, '1 2')}\n**Cellar level:** Wet.\n{laid_out(room, '3 4')}"
    assert levels_of(text)[2:] == [("Upper floor", "2"), *(("Cellar level", key) for key in (None, "3", "4"))]


def test_a_summary_of_the_rooms_is_no_second_key():
    text = laid_out("**Room {key}:** {text}\n\n") + "## The map\n" + laid_out("- **Room {key}:** It is square.\n")
    assert keys_of(text) == "1 2 3 4"


def test_unnumbered_rooms_as_bullets_among_other_titles():
    text = "**Title:** The Light\n\n**Weather**\nFog.\n\n**Locations**\n" + laid_out("- **{name}:** {text}\n")
    found = recognise_adventure(text)
    assert (found.name, [each.name for each in found.places]) == ("The Light", list(NAMES))


def test_plain_hexes_whose_lines_end_as_a_wrapped_one_might():
    assert keys_of("0101 START: A hut to rest in\n0204: A tower that few see\n0310: A reef\n") == "0101 0204 0310"


def test_plain_chapters_that_are_numbered_like_the_rooms():
    rooms = laid_out("{key}. {name}: {text}\n")
    assert keys_of(f"1. Background\nIt is dark.\n2. The Light\n{rooms}3. Rewards\nThanks.\n") == "1 2 3 4"
