"""Spreadsheets, Foundry exports, and what holds for every reader."""

import json
import re
from contextlib import suppress
from random import Random

import pytest
from django.core.management import call_command

from rules.refusal import Refusal
from tests.readers import texts
from vtt.readers.anything import LARGEST_BYTES, IsAMap, read
from vtt.readers.monsters.attacks import write_attacks
from vtt.readers.spreadsheets import TEMPLATES


def test_a_spreadsheet_of_monsters_keeps_columns_that_it_does_not_know():
    fay, newt = read(texts.MONSTER_CSV.encode()).monsters
    assert (fay.name, fay.ac, fay.hd, fay.hp, fay.morale, fay.notes) == ("Fée", 7, "1+1", [5, 6], 8, "Lair: Oak")
    assert (newt.hd, newt.attacks[0].damage) == ("1/2", "1")


def test_a_spreadsheet_of_characters_names_a_bad_score():
    [odo] = read(texts.CHARACTER_CSV.replace(",16,", ",61,").encode()).characters
    assert (odo.level, odo.hp, odo.wounds, odo.scores["str"], odo.spells) == (2, 6, 2, 8, ["Sleep", "Odo's Boon"])
    assert odo.warnings == ["“61” is no INT: give a number from 3 to 18."]


@pytest.mark.parametrize("kind", TEMPLATES)
def test_the_templates_read_without_a_doubt(kind):
    [found] = getattr(read(TEMPLATES[kind].encode()), kind)
    assert found.warnings == []


@pytest.mark.parametrize("text", [texts.MONSTER_CSV, texts.TABLE_CSV], ids=["monsters", "table"])
@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("cp1252"),
        lambda text: f"```csv\n{text}```\n".encode(),
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: text.replace("\n", "\n,,\n\n").encode(),
        lambda text: re.sub(",(?! )", "\t", text).encode(),
        lambda text: ("sep=;\n" + re.sub(",(?! )", ";", text)).encode(),
        lambda text: re.sub(r"\A.*", lambda header: header[0].upper(), text).encode(),
    ],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(text, saved):
    assert read(saved(text)) == read(text.encode())


def test_a_foundry_monster():
    [adder] = read(texts.FOUNDRY_MONSTER.encode()).monsters
    assert (adder.ac, adder.hd, adder.hp, adder.morale, adder.xp) == (6, "2+1", [10], None, 35)
    assert write_attacks(adder.attacks) == ["2 × bite (1d4 + poison)", "1 × tail"]
    assert [re.search("“(.*)”", each)[1] for each in adder.warnings] == ["id6", "Varies"]
    assert "Poison: Kills in 1d6 turns & no less." in adder.notes


def test_a_foundry_characters_ac_comes_from_what_is_worn():
    [hild] = read(texts.FOUNDRY_CHARACTER.encode()).characters
    assert (hild.ac, hild.hp, hild.wounds, hild.xp, hild.alignment) == (3, 12, 3, 2100, "lawful")
    assert hild.gear == ["Plate mail (packed)", "Ring coat (chainmail)", "Shield", "40 × GP"]


def test_foundry_tables():
    [fen], [hoard] = (read(each.encode()).tables for each in (texts.FOUNDRY_TABLE, texts.FOUNDRY_HOARD))
    assert [(row.low, row.high, row.text) for row in fen.rows] == [(1, 3, "Newt 1d6"), (4, 4, "Mist")]
    assert (hoard.die, hoard.rows[0].chance, hoard.rows[0].text) == ("", 35, "1d6 × 100 gp")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b" \n", "empty"),
        (b"The door is shut.", "neither a stat block nor a table"),
        (b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR\x00\x81", "not text"),
        (b'{"name": "Imp", "type": "npc", "system": {}}', "not a B/X monster or character"),
        (b'{"name": "Imp", "type": "mon', "cut short"),
        (b"Name,AC,HD\nImp,6,01-Jan", "is a date"),
        (b"Beast,AC,HD\nImp,6,1", "column headed Name"),
        (b"Name,AC,AC\nImp,6,7", "Two columns"),
        (b"x" * (LARGEST_BYTES + 1), "2 MB"),
        (b"x" * 300_001, "300,000 characters"),
        (b"x\n" * 10_001, "10,000 lines"),
        (b"x\n" * 1_001, "1,000 rows"),
        (b"Imp: AC 6, HD 1\n" * 201, "may hold 200"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_its_cause(data, cause):
    with pytest.raises(Refusal, match=cause):
        read(data)


def test_a_map_is_left_to_its_own_reader():
    with pytest.raises(IsAMap):
        read(b'{"rects": []}')


def test_the_command_answers_for_each_file_in_turn(tmp_path, capsys):
    files = {"hag.txt": texts.OSE_LINE, "empty.txt": "", "shore_finds.csv": texts.TABLE_CSV}
    for name, text in files.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    with pytest.raises(SystemExit):
        call_command("read", "--json", *(str(tmp_path / name) for name in files))
    hag, empty, finds = map(json.loads, capsys.readouterr().out.splitlines())
    assert (hag["monsters"][0]["ac"], empty) == (4, {"error": "That is empty."})
    assert (finds["name"], finds["die"], finds["rows"][1]["text"]) == ("Shore finds", "1d6", "Café owner")


@pytest.mark.parametrize("seed", range(4))
def test_a_mangled_text_is_answered_or_refused(seed):
    random, answered = Random(seed), 0
    for _ in range(400):
        with suppress(Refusal):
            answered += bool(read(texts.mangled(random).encode()).every())
    assert answered > 150


def test_a_table_among_stat_blocks_is_read_too():
    found = read(f"{texts.WEATHER}\n\n{texts.KEYED_ROOM}".encode())
    assert ([each.name for each in found.tables], len(found.monsters)) == (["Weather"], 2)
