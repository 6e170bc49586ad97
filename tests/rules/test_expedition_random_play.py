"""What must hold after any command of an expedition, in both games."""

from functools import cache
from random import Random

import msgspec
import pytest

from rules.dice import Chance
from rules.engine import play, system_of
from rules.gear.loads import is_hauling, weight_of
from rules.gear.packs import worth
from rules.refusal import Refusal
from rules.state import things
from rules.table.command import name_of
from rules.visibility import view_for
from rules.visibility.haul import haul_view
from rules.visibility.hirelings import hirelings_view
from rules.visibility.homecoming import homecoming_view
from rules.visibility.journey import day_view
from rules.visibility.town import town_view
from rules.visibility.wilds import wilds_view
from tests.rules import random_play, three_d6_random_play
from tests.rules.expedition_random_play import expedition_command
from tests.rules.table import ANN, GM, PEOPLE, Scene
from tests.rules.three_d6_table import ThreeD6Scene

SEEDS, TRIES = range(2), 200
VIEWS = (view_for, haul_view, hirelings_view, homecoming_view, day_view, town_view, wilds_view)
# They move coin, and buy nothing.
TRANSFERS = ("withdraw", "deposit", "divide_coins", "leave_load", "fetch_cache", "share_load", "lose_carrier")

pytestmark = pytest.mark.parametrize("preset", ["house", "three-d6"])


def steps(preset, seed, tries):
    is_bx = preset != "three-d6"
    random, chance, game = Random(seed), Chance.seeded(seed), (Scene(preset) if is_bx else ThreeD6Scene()).game
    for _ in range(tries):
        keeps_to_it = game.party() and random.random() < (0.3 if game.fight else 0.9)
        choose = expedition_command if keeps_to_it else (random_play if is_bx else three_d6_random_play).choose
        (person, command), was = choose(random, game, PEOPLE), msgspec.json.encode(game)
        try:
            outcome = play(game, person, command, chance, PEOPLE)
        except Refusal:
            outcome = None
        assert msgspec.json.encode(game) == was
        if outcome:
            yield game, command, outcome
            game = outcome.game


@cache
def played(preset):
    return [step for seed in SEEDS for step in steps(preset, seed, TRIES)]


def all_coin(game):
    packs = (game.stash, *(each.pack for each in (*game.creatures.values(), *game.caches.values())))
    banked = sum(each.copper for each in game.accounts.values())
    return banked + sum(worth(pack.coins, system_of(game.book).coins) for pack in packs)


def test_it_reaches_much_of_the_expedition(preset):
    assert len({type(command) for _, command, _ in played(preset)}) > 40


def test_a_player_sees_the_same_whether_or_not_the_party_is_lost(preset):
    lost = [outcome.game for _, _, outcome in played(preset) if outcome.game.straying]
    assert lost
    for game in lost[::4]:
        found = msgspec.structs.replace(game, straying=None)
        assert [view(game, ANN) for view in VIEWS] == [view(found, ANN) for view in VIEWS]


def test_the_gm_has_every_view(preset):
    for _, _, outcome in played(preset)[::5]:
        assert all(view(outcome.game, GM) for view in VIEWS)


def test_no_more_is_carried_than_there_is_and_no_coin_is_made_or_lost(preset):
    for before, command, outcome in played(preset):
        game = outcome.game
        borne = sum(each.hauls for each in (*game.party(), *game.carriers.values()))
        assert not is_hauling(game.book) or borne <= weight_of(game.stash)
        assert all(number > 0 for each in game.creatures.values() for number in each.pack.coins.values())
        assert name_of(type(command)) not in TRANSFERS or all_coin(game) == all_coin(before)


def test_putting_back_the_before_images_undoes_a_command(preset):
    for before, _, outcome in played(preset):
        game = things.shallow_copy(outcome.game)
        for key, image in things.images(before, outcome.changed).items():
            things.put(game, key, things.from_image(key, image))
        assert msgspec.structs.replace(game, owners=before.owners) == before
