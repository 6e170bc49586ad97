"""One chain of upgrades serves live rows, undo records and files. These try it with made-up next formats."""

import io
import json

import pytest

from rules.refusal import Refusal
from tests.web.test_archives import bring_in
from vtt import formats
from vtt.archive import character_file
from vtt.formats.upgrade import Upgrade
from vtt.models import Campaign, LogEntry, Step


@pytest.fixture
def upgrade():
    return Upgrade()


@pytest.fixture
def release(monkeypatch):
    def release(*upgrades):
        for each in upgrades:
            monkeypatch.setitem(formats.UPGRADES, formats.FORMAT, each)
            monkeypatch.setattr(formats, "FORMAT", formats.FORMAT + 1)
        Campaign.objects.update(revision="restarted")

    return release


@pytest.fixture(params=["live rows", "archive"])
def reopen(request, w, release):
    """Play goes on in the next release: in the same campaign, or in an import of it."""

    def reopen(*upgrades):
        archive = w.get("gm", "campaign.zip").content
        release(*upgrades)
        if request.param == "archive":
            seats = bring_in(archive)
            w.campaign, w.seats = seats[0].campaign, {"gm" if each.is_gm else each.name.lower(): each for each in seats}
        assert w.api("gm", "view").status_code == 200
        assert Campaign.objects.get(id=w.campaign.id).format == formats.FORMAT

    return reopen


@pytest.fixture
def reread(w, release):
    def reread(upgrade):
        file = w.get("gm", f"character-{w.id('Brann')}.json").content
        release(upgrade)
        return character_file.read(io.BytesIO(file))

    return reread


def add_awards(game):
    """A new thing for each wounded character, which depends on another thing."""
    preset = game.get("book", {}).get("preset", "unknown")
    for key, creature in game.shelf("creatures").items():
        if creature.get("is_character") and (lost := creature["max_hp"] - creature["hp"]):
            game[f"awards/{key}"] = {"reason": preset, "xp": lost, "earners": [key], "order": 1}
            game[f"notes/{key}"] = f"Scarred under {preset} rules"


def split_notes(game):
    """A place's notes become a place of their own, and a character's first line becomes last words."""
    for key, place in game.shelf("places").items():
        if notes := place.pop("notes", ""):
            game[f"places/{key}-back"] = {"id": f"{key}-back", "name": "Behind", "order": 9, "aloud": notes}
    for key, notes in game.shelf("notes").items():
        if notes:
            game[f"creatures/{key}"]["last_words"], game[f"notes/{key}"] = notes.split("\n")


def renaming(old, new):
    def renamed(data):
        return json.loads(json.dumps(data).replace(old, new))

    upgrade = Upgrade()

    @upgrade.game
    def rename(game):
        for key in game:
            game[renamed(key)] = renamed(game.pop(key))

    for register in (upgrade.command, upgrade.entry, upgrade.answer):
        register(lambda data, game: data.update(renamed(data)))
    return upgrade


def delete_places_and_notes(game):
    for key in game:
        if key.startswith(("places/", "notes/")):
            del game[key]


def write_notes(w, notes):
    w.do("ann", "write_notes", creature=w.id("Brann"), notes=notes)


def test_adding_things(w, upgrade, reopen):
    def awards():
        return [(each.reason, each.xp) for each in w.game.awards.values()]

    first, second = w.hp("Brann", "-3").step, w.hp("Brann", "-2").step
    upgrade.game(add_awards)
    reopen(upgrade)
    assert awards() == [("house", 5)]
    w.do("gm", "undo", step=second)
    assert awards() == [("house", 3)]
    w.do("gm", "undo", step=first)
    assert (awards(), w.creature("Brann").hp) == ([], 10)


def test_undo_takes_a_thing_that_every_game_has_back_to_its_default(w, upgrade, reopen):
    @upgrade.game
    def descend_when_hurt(game):
        if any(each["hp"] < each["max_hp"] for each in game.shelf("creatures").values() if each.get("is_character")):
            game["crawl"] = {"depth": 3}

    step = w.hp("Brann", "-3").step
    reopen(upgrade)
    assert w.game.crawl.depth == 3
    w.do("gm", "undo", step=step)
    assert w.game.crawl.depth == 0


def test_who_reads_and_finds_a_log_entry_follows_its_upgrade(w, upgrade, reopen):
    @upgrade.entry
    def keep_from_players(entry, game):
        if entry["text"] == "A pit":
            entry["audience"] = {"gm": True}
        elif entry["text"] == "A mimic":
            entry.update(text="A chest", secret=["A mimic"], story=True)

    for text in ("A pit", "A mimic"):
        w.do("gm", "say", text=text)
    reopen(upgrade)
    assert ("A pit" in w.log("gm"), "A pit" in w.log("ann")) == (True, False)
    assert [len(w.api("ann", f"log?q={word}").json()["lines"]) for word in ("chest", "mimic")] == [1, 0]
    assert LogEntry.objects.filter(campaign=w.campaign).latest("id").story


def test_a_log_entry_that_an_upgrade_passes_over_keeps_its_columns(w, upgrade, release):
    w.keep_secrets()
    before = list(LogEntry.objects.order_by("id").values())
    upgrade.entry(lambda entry, game: None)
    release(upgrade)
    assert w.api("gm", "view").status_code == 200
    assert list(LogEntry.objects.order_by("id").values()) == before


def test_splitting_things(w, upgrade, reopen):
    door = w.place("The door").id
    first, second = (w.do("gm", "save_place", place=door, notes=notes).step for notes in ("Bait", "A pit"))
    write_notes(w, "Tell my mother\nOwes 5 gp")
    upgrade.game(split_notes)
    reopen(upgrade)
    assert (w.place("The door").notes, w.place("Behind").aloud) == ("", "A pit")
    assert (w.creature("Brann").last_words, w.game.notes[w.id("Brann")]) == ("Tell my mother", "Owes 5 gp")
    w.do("gm", "undo", step=second)
    assert (w.place("The door").notes, w.place("Behind").aloud) == ("", "Bait")
    w.do("gm", "undo", step=first)
    assert list(w.game.places) == [door]


@pytest.mark.parametrize("title", ["Brann", "Goblin 1"])
def test_renaming_things(w, reopen, title):
    write_notes(w, "Owes 5 gp")
    was, everyone = w.creature(title), len(w.game.creatures)
    step = w.hp(title, "-1").step
    reopen(renaming(was.id, "renamed"))
    assert (w.id(title), w.creature(title).hp) == ("renamed", was.hp - 1)
    assert LogEntry.objects.filter(campaign=w.campaign, step=step).get().about == "renamed"
    assert not Step.objects.filter(campaign=w.campaign, answer__contains=was.id).exists()
    w.do("gm", "undo", step=step)
    assert (w.game.creatures["renamed"].hp, len(w.game.creatures)) == (was.hp, everyone)
    assert (w.game.owners[w.id("Brann")], w.game.notes[w.id("Brann")]) == (w.seats["ann"].id, "Owes 5 gp")


def test_deleting_things(w, upgrade, reopen):
    edit = w.do("gm", "save_place", place=w.place("The door").id, notes="Bait").step
    wound, mab = w.hp("Brann", "-3").step, w.id("Mab")
    upgrade.game(delete_places_and_notes)
    upgrade.game(lambda game: game.pop(f"creatures/{mab}", None))
    reopen(upgrade)
    for step in (edit, wound):
        w.do("gm", "undo", step=step)
        assert (w.game.places, mab in w.game.creatures) == ({}, False)
    assert w.creature("Brann").hp == 10


def test_a_step_that_only_relied_on_a_renamed_thing_still_depends_on_it(w, reopen):
    saved = w.do("gm", "save_table", name="Omens", rows="1-3 Crows\n4-6 Silence")
    table = saved.log[0].about
    w.do("gm", "save_parcel", name="The chest", loot="50 gp")
    unrelated = w.hp("Mab", "-1").step
    used = w.hp("Brann", "-1").step
    row = Step.objects.get(handle=used)
    record = json.loads(row.record)
    row.record = json.dumps(record | {"relied_on": [*record["relied_on"], f"library/{table}"]})
    row.save()
    reopen(renaming(table, "omens"))
    assert w.send("gm", "undo", step=saved.step).retry.command["with_later"] == [used]
    w.do("gm", "undo", step=unrelated)


def test_a_kept_attack_is_played_again_with_its_dice(w, reopen):
    w.fight()
    brann = w.id("Brann")
    answer = w.do("ann", "attack", attackers=[brann], targets=[w.id("Goblin 1")], faces=[19, 5])
    line = next(each for each in answer.log if each.about == w.id("Goblin 1"))
    hurt, whole = w.creature("Goblin 1"), w.creature("Goblin 2")
    reopen(renaming(brann, "renamed"))
    w.do("gm", "retarget", entry=line.id, target=whole.id)
    damage = w.creature("Goblin 1").hp - hurt.hp
    assert whole.hp - w.creature("Goblin 2").hp == damage >= 5


def test_upgrades_follow_one_another(w, upgrade, reopen):
    step = w.hp("Brann", "-3").step
    upgrade.game(add_awards)
    reopen(upgrade, renaming(w.id("Brann"), "renamed"))
    assert list(w.game.awards) == ["renamed"]
    w.do("gm", "undo", step=step)
    assert (w.game.awards, w.game.creatures["renamed"].hp) == ({}, 10)


def test_adding_to_a_character_file(w, upgrade, reread):
    w.hp("Brann", "-3")
    upgrade.game(add_awards)
    assert reread(upgrade).notes == "Scarred under unknown rules"


def test_splitting_in_a_character_file(w, upgrade, reread):
    write_notes(w, "Tell my mother\nOwes 5 gp")
    upgrade.game(split_notes)
    file = reread(upgrade)
    assert (file.character.last_words, file.notes) == ("Tell my mother", "Owes 5 gp")


def test_renaming_in_a_character_file(w, reread):
    write_notes(w, "Owes 5 gp")
    file = reread(renaming(character_file.STAND_IN_ID, "renamed"))
    assert (file.character.name, file.notes) == ("Brann", "Owes 5 gp")


def test_deleting_from_a_character_file(w, upgrade, reread):
    write_notes(w, "Owes 5 gp")
    upgrade.game(delete_places_and_notes)
    file = reread(upgrade)
    assert (file.character.name, file.notes) == ("Brann", "")


def test_a_character_file_that_an_upgrade_empties_is_refused(upgrade, reread):
    upgrade.game(lambda game: game.clear())
    with pytest.raises(Refusal, match="no longer"):
        reread(upgrade)


def test_a_campaign_from_a_newer_release_is_left_untouched(w):
    Campaign.objects.update(format=formats.FORMAT + 1, revision="restarted")
    assert b"newer Rushlight" in w.get("gm").content
    assert "newer Rushlight" in w.send("gm", "say", text="Hello").error
    assert "newer Rushlight" in w.api("gm", "view").json()["error"]
