"""What must hold after any command of the 3d6 game."""

from random import Random

import msgspec
import pytest

from rules.combat.attacks import Attack
from rules.combat.ending import EndFight
from rules.combat.rounds import Advance
from rules.dice import Chance
from rules.engine import play
from rules.health.saves import EndEffect, RollSave, owed_saves, ticking
from rules.refusal import Refusal
from rules.roll_under.fighting import PushOn
from rules.roll_under.points import SpendPoints
from rules.state import things
from rules.state.book import Book
from rules.state.game import Game
from rules.visibility import view_for
from tests.rules.table import ANN, GM, PEOPLE
from tests.rules.three_d6_random_play import choose
from tests.rules.three_d6_table import ThreeD6Scene

SEEDS, TRIES = range(4), 200
MOST_CLICKS_IN_A_ROUND = 15


def _steps(seed):
    scene = ThreeD6Scene().foe().teach("cleo", "low_spell", "Spark").teach("brann", "manoeuvre", "Feint", 1)
    random, chance, game = Random(seed), Chance.seeded(seed), scene.set("brann", points=40).game
    for _ in range(TRIES):
        person, command = choose(random, game)
        was = msgspec.json.encode(game)
        try:
            outcome = play(game, person, command, chance, PEOPLE)
        except Refusal:
            outcome = None
        assert msgspec.json.encode(game) == was
        if outcome:
            yield game, command, outcome
            game = outcome.game


@pytest.fixture(scope="module")
def steps():
    return [step for seed in SEEDS for step in _steps(seed)]


def test_random_play_reaches_fights_comas_and_purchases(steps):
    assert {Attack, EndFight, PushOn, SpendPoints} <= {type(command) for _, command, _ in steps}
    assert any(each.fall and each.fall.kind == "coma" for game, _, _ in steps for each in game.roster())


def test_the_state_stays_sound(steps):
    for before, _, outcome in steps:
        assert outcome.game.clock.now >= before.clock.now
        for each in outcome.game.roster():
            assert each.hp <= each.max_hp
            assert each.hp > 0 or each.fall
            assert each.hp >= 0 or each.is_dead
            assert not each.is_character or each.sheet.points >= 0


def test_everyone_has_a_view_and_no_players_names_a_hidden_foe(steps):
    for game, _, _ in steps[::2]:
        assert view_for(game, GM).next_step
        seen = msgspec.json.encode(view_for(game, ANN)).decode()
        assert not [each for each in game.roster() if each.hidden and f'"{each.id}"' in seen]


@pytest.mark.rule("round")
def test_a_fight_can_always_go_on_and_always_end(steps):
    chance = Chance.seeded(0)
    for game in [game for game, _, _ in steps if game.fight][::5]:
        number = game.fight.round
        for _ in range(MOST_CLICKS_IN_A_ROUND):
            if game.fight.round == number:
                game = play(game, GM, Advance(game.fight.token), chance).game
        assert game.fight.round == number + 1
        for _ in range(50):
            if down := ticking(game):
                game = play(game, GM, EndEffect(down[0].id), chance).game
            elif owed := owed_saves(game):
                game = play(game, GM, RollSave(owed[0].token), chance).game
        assert play(game, GM, EndFight(game.fight.token), chance).entries[0].text.startswith("The fight ends")


def test_putting_back_the_before_images_undoes_a_command(steps):
    for before, _, outcome in steps:
        game = things.shallow_copy(outcome.game)
        for key, image in things.images(before, outcome.changed).items():
            things.put(game, key, things.from_image(key, image))
        assert msgspec.structs.replace(game, owners=before.owners) == before


def test_the_state_survives_saving(steps):
    for game, _, _ in steps:
        loaded = Game(book=Book("classic"), owners=game.owners, notes=game.notes)
        for key, image in things.images(game, things.all_keys(game)).items():
            things.put(loaded, key, things.from_image(key, image))
        assert loaded == game
