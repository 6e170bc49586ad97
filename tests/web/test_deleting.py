from tests.web.deleting_cases import assassin
from tests.web.world import SCORES
from vtt.models import LogEntry
from vtt.storage import games


def test_a_player_deletes_their_own_character_and_the_gm_can_undo_it(w):
    cleo = w.id("Cleo")
    assert "delete_character" in w.get("ann", f"drawer/sheet/{cleo}").text
    assert "not yours" in w.send("bob", "delete_character", creature=cleo).error
    w.do("ann", "delete_character", creature=cleo)
    assert (cleo in w.game.creatures, games.graveyard(w.campaign.id)) == (False, [])
    w.do("gm", "undo", step=LogEntry.objects.latest("id").step)
    assert w.game.owners[cleo] == w.seats["ann"].id


def test_deleting_is_no_way_out_of_a_fight(w):
    w.do("gm", "start_fight")
    assert "between fights" in w.send("ann", "delete_character", creature=w.id("Cleo")).error


def test_a_class_is_deleted_once_nobody_in_play_has_it_and_its_graves_still_open(w):
    key = assassin(w)
    assert "Delete this class" in w.get("gm", f"drawer/homebrew/class.{key}").text
    w.do("ann", "enter_character", name="Vex", character_class=key, level=1, scores=SCORES, hp=3)
    assert "see Vex" in w.send("gm", "delete_homebrew", entry=key).error
    w.do("gm", "bury", creature=w.id("Vex"))
    w.do("gm", "delete_homebrew", entry=key)
    assert "Assassin" not in w.get("gm", "drawer/homebrew").text + w.get("ann", "drawer/new").text
    assert "Assassin 1" in w.get("gm", "drawer/party").text
    assert assassin(w) != key


def test_weapons_and_spells_are_deleted_and_the_books_own_come_back(w):
    w.do("gm", "save_weapon", name="Flail", damage="1d8", qualities=["melee"])
    w.do("gm", "save_weapon", name="Sword", existing="sword", damage="1d12", qualities=["melee"])
    w.do("gm", "save_spell", name="Spark", spell_list="cleric", level=1)
    for key in (*w.game.book.wares, *w.game.book.spells):
        w.do("gm", "delete_homebrew", entry=key)
    assert w.game.book.wares == {}
    assert "Spark" not in w.get("gm", "drawer/homebrew").text


def test_no_two_entries_share_a_name(w):
    assert "taken" in w.send("gm", "save_class", name="fighter").error
    assert "taken" in w.send("gm", "save_class", name="Thief", existing=assassin(w)).error
    for command, fields in (
        ("save_weapon", {"name": "Sword", "damage": "1d8", "qualities": ["melee"]}),
        ("save_spell", {"name": "Sleep", "spell_list": "magic_user", "level": 1}),
    ):
        assert "taken" in w.send("gm", command, cautious=True, **fields).error
        assert w.send("gm", command, **fields).ok
    assert w.do("gm", "save_spell", name="Sleep", spell_list="cleric", level=1).log
