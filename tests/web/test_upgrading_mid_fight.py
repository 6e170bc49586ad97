"""The frozen format 1 campaign, with conditions, items and an owed save written in as that format stored them."""

import io
import json
from zipfile import ZipFile

import pytest

from rules.bx.characters.numbers import armour_class_now
from tests.saves.freeze import HERE
from tests.web.test_archives import bring_in, members

NOW, PELL, GOBLIN, OTHER = 7_200, "3442b7eb3f789b", "e04a829c724dc9", "d814ba2643d4ab"
ITEMS = [
    {"id": "staff", "name": "Staff", "found": True, "truth": {"name": "Staff of healing"}},
    {"id": "ring", "name": "Ring of protection +1", "equipped": True},
    {"id": "potion", "name": "Murky potion", "found": True, "truth": {"name": "Potion of speed"}},
]
BLESSED = {"name": "Bless", "id": "bless", "until": NOW + 1, "attack": 1, "damage": 1}
HELD = {"name": "Held", "id": "held", "until": NOW + 600, "helpless": True}
SAVE = {"type": "save", "id": "owed", "token": "owed", "creature": PELL, "order": 1}
HAZARD = {"name": "scalding steam", "save": "breath", "damage": 2, "halves": True}


def _written(rows, field, key, change):
    for row in rows:
        if row["key"].endswith(key):
            stored = json.loads(row[field])
            change(stored)
            row[field] = json.dumps(stored)


@pytest.fixture
def w(w):
    files = members((HERE / "format-1" / "bx.zip").read_bytes())
    characters, things = ([*map(json.loads, files[f"{name}.jsonl"].splitlines())] for name in ("characters", "things"))
    _written(characters, "sheet", PELL, lambda pell: pell.update(conditions=[BLESSED], turn={}, hp=10, max_hp=20))
    _written(characters, "sheet", PELL, lambda pell: pell["pack"]["items"].extend(ITEMS))
    _written(things, "data", OTHER, lambda goblin: goblin.update(conditions=[HELD]))
    _written(things, "data", GOBLIN, lambda goblin: goblin.update(hp=20, max_hp=20))
    things.append({"key": "prompts/owed", "data": json.dumps(SAVE | {"hazard": HAZARD})})
    manifest = json.loads(files["campaign.json"])
    manifest["rows"]["things.jsonl"] = len(things)
    files["campaign.json"] = json.dumps(manifest)
    for name, rows in (("characters", characters), ("things", things)):
        files[f"{name}.jsonl"] = "".join(json.dumps(row) + "\n" for row in rows)
    with ZipFile(archive := io.BytesIO(), "w") as packed:
        for name, content in files.items():
            packed.writestr(name, content)
    seats = bring_in(archive.getvalue())
    w.campaign, w.seats = seats[0].campaign, {"gm" if each.is_gm else each.name.lower(): each for each in seats}
    return w


def pell(w):
    return w.game.creatures[PELL]


def test_an_owed_save_still_halves_its_damage(w):
    w.do("robin", "roll_save", token="owed", faces=[19])
    assert pell(w).hp == 9


def test_a_blessing_adds_to_a_blow_and_runs_out(w):
    w.do("robin", "attack", attackers=[PELL], targets=[GOBLIN], faces=[12, 3])
    assert w.game.creatures[GOBLIN].hp == 16
    while w.game.fight.round == 1:
        w.advance()
    assert not pell(w).conditions


def test_a_held_goblin_stays_helpless(w):
    assert w.game.creatures[OTHER].is_helpless
    assert "helpless" in str(w.send("gm", "attack", attackers=[OTHER], targets=[PELL]))


def test_an_unknown_staff_heals_and_stays_unknown(w):
    w.do("robin", "use_item", creature=PELL, item="staff", targets=[PELL])
    assert 12 <= pell(w).hp <= 17
    assert "staff of healing" not in (w.api("robin", "view").text + w.api("robin", "log").text).lower()


def test_an_unknown_potion_works_when_drunk(w):
    w.do("robin", "use_item", creature=PELL, item="potion")
    assert [effect.attacks_times for effect in pell(w).conditions[-1].effects] == [2]


def test_a_ring_that_was_only_a_name_protects(w):
    def armour_class():
        return armour_class_now(w.game.book, pell(w)).value

    worn = armour_class()
    w.do("gm", "equip", creature=PELL, item="ring", on=False)
    assert armour_class() == worn + 1
