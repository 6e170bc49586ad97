"""A character goes out as JSON, with only what its player may know, and comes back."""

import io
import json
import random
from datetime import timedelta

import pytest
from django.utils import timezone
from PIL import Image

from tests.web.roll_under_cases import ThreeD6World
from tests.web.world import World
from vtt.models import Picture, Step


def exported(w, who="ann", name="Brann"):
    return w.get(who, f"character-{w.id(name)}.json")


def bring_in(w, data, who="bob"):
    return w.client(who).post(f"/t/{w.seats[who].id}/character", {"character": io.BytesIO(data)}).json()


@pytest.mark.parametrize("world", [World, ThreeD6World])
def test_it_comes_back_the_same_and_secrets_never_leave(monkeypatch, world):
    w = world(monkeypatch)
    w.do("ann", "write_notes", creature=w.id("Brann"), notes="Owes Cleo 5 gp")
    file = exported(w).content
    w.keep_secrets()
    assert exported(w).content == exported(w, "gm").content == file
    newcomer = bring_in(w, file)["then"].removeprefix("sheet/")
    assert w.game.owners[newcomer] == w.seats["bob"].id
    assert w.get("bob", f"character-{newcomer}.json").content == file


def test_only_its_player_and_the_gm_may_export_it(w):
    assert exported(w, "bob").status_code == exported(w, "gm", "Goblin 1").status_code == 404


def test_the_other_game_refuses_it(monkeypatch):
    file = exported(World(monkeypatch)).content
    assert "another game" in bring_in(ThreeD6World(monkeypatch, id_seed="other"), file)["error"]


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        (b'"format": ', b'"format": 99', "newer Rushlight"),
        (b'"rushlight": "character"', b'"type": "npc"', "not a character exported from Rushlight"),
        (b'"level": 2', b'"level": "two"', "damaged"),
        (b'"str": 12', b'"str": 25', "from 3 to 18"),
        (b'"fighter"', b'"mountebank"', "no class “mountebank”"),
        (b'"Brann"', b'"Br\\u0000nn"', "plain text"),
        (b"}\n}", b"", "cut short"),
        (b"{", b" " * 2**20 + b"{", "may be 1 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_cause(w, old, new, words):
    file, before = exported(w).content, w.game
    assert old in file
    assert words in bring_in(w, file.replace(old, new))["error"]
    assert w.game == before


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_it_may_have_been_saved_again_on_windows(w, encoding):
    text = exported(w).content.decode().replace("\n", "\r\n")
    assert bring_in(w, text.encode(encoding))["ok"]


def spots(value):
    for key in range(len(value)) if isinstance(value, list) else value if isinstance(value, dict) else ():
        yield value, key
        yield from spots(value[key])


@pytest.mark.parametrize(("world", "name"), [(World, "Brann"), (World, "Cleo"), (ThreeD6World, "Brann")])
def test_an_edited_file_is_refused_or_playable(monkeypatch, world, name):
    w, chance = world(monkeypatch), random.Random(name)
    file, outcomes = exported(w, name=name).content, set()
    for _ in range(60):
        edited = json.loads(file)
        holder, key = chance.choice(list(spots(edited)))
        holder[key] = chance.choice([0, -1, 7, 10**12, "", "sword", "x" * 300, None, True, [], {}, {"a": 1}])
        answer = bring_in(w, json.dumps(edited).encode())
        outcomes.add(answer["ok"])
        if answer["ok"]:
            assert w.get("bob", f"drawer/{answer['then']}").status_code == 200
            w.do("gm", "undo", step=w.api("gm", "view").json()["last_step"]["handle"])
    assert outcomes == {True, False}


def test_any_name_that_a_sheet_takes_comes_back(w):
    name = "Brann\u00a0the 🧙\u200d♀️"
    assert bring_in(w, exported(w).content.replace(b"Brann", name.encode()))["ok"]
    assert w.creature(name).hp == 10


def test_a_replaced_portrait_is_deleted_once_no_undo_needs_it(w):
    def paint():
        Image.new("RGB", (40, 40)).save(file := io.BytesIO(), "PNG")
        Picture.objects.update(made=timezone.now() - timedelta(hours=2))
        w.client("ann").post(
            f"/t/{w.seats['ann'].id}/portrait/{w.id('Brann')}", {"picture": io.BytesIO(file.getvalue())}
        )
        return w.creature("Brann").portrait

    first, second, third = paint(), paint(), paint()
    assert {each.id for each in Picture.objects.all()} == {first, second, third}
    Step.objects.update(record=None)
    assert {paint(), third} == {each.id for each in Picture.objects.all()}
