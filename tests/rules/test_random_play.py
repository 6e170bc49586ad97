"""What must hold after any command, under every B/X preset."""

import re
from collections import Counter
from functools import cache

import msgspec
import pytest

from rules.combat.ending import EndFight
from rules.combat.rounds import Advance
from rules.dice import Chance
from rules.engine import play
from rules.health import saves
from rules.health.saves import EndEffect, RollOut, owed_saves, ticking
from rules.options import PRESETS
from rules.state import things
from rules.state.book import Book
from rules.state.game import Game
from rules.visibility import view_for
from tests.rules.random_play import random_steps
from tests.rules.table import ANN, GM, PEOPLE

SEEDS, TRIES = range(3), 150
# Declarations, five phases for the party, a turn for each other side, and the saves between them.
MOST_CLICKS_IN_A_ROUND = 15

# The 3d6 game has random play of its own.
pytestmark = pytest.mark.parametrize("preset", [each for each in PRESETS if Book(each).choice("game") == "bx"])


def snapshot(game):
    return msgspec.json.encode(game)


@cache
def played(preset):
    return [step for seed in SEEDS for step in random_steps(preset, seed, TRIES)]


def test_random_play_reaches_fights_falls_and_their_ends(preset):
    steps = played(preset)
    assert len(steps) > len(SEEDS) * TRIES / 2
    assert any(isinstance(command, EndFight) for _, command, _ in steps)
    assert any(each.fall and each.is_character for _, _, outcome in steps for each in outcome.game.roster())


def test_everyone_has_a_view_and_no_players_names_a_hidden_monster(preset):
    for _, _, outcome in played(preset)[::2]:
        assert view_for(outcome.game, GM).next_step
        # Another orc's emblem is the same word as the id of the first.
        seen = re.sub(r'"emblem":"\w+"', "", msgspec.json.encode(view_for(outcome.game, ANN)).decode())
        assert not [each for each in outcome.game.roster() if each.hidden and f'"{each.id}"' in seen]


def test_the_state_stays_sound(preset):
    for before, _, outcome in played(preset):
        game = outcome.game
        assert game.clock.now >= before.clock.now
        assert game.fight or not ticking(game)
        assert all(prompt.creature in game.creatures for prompt in game.owed())
        for each in game.roster():
            assert each.hp <= each.max_hp
            assert each.hp > 0 or each.fall


@pytest.mark.rule("round")
def test_the_gms_button_always_reaches_the_next_round(preset):
    chance = Chance.seeded(0)
    for game in [outcome.game for _, _, outcome in played(preset) if outcome.game.fight][::5]:
        number = game.fight.round
        for _ in range(MOST_CLICKS_IN_A_ROUND):
            if game.fight.round == number:
                game = play(game, GM, Advance(game.fight.token), chance).game
        assert game.fight.round == number + 1


@pytest.mark.rule("round")
def test_the_gm_can_always_end_the_fight(preset):
    chance = Chance.seeded(0)
    for game in [outcome.game for _, _, outcome in played(preset) if outcome.game.fight][::5]:
        began = game.fight.began
        for _ in range(50):
            if down := ticking(game):
                game = play(game, GM, EndEffect(down[0].id), chance).game
            elif owed := owed_saves(game):
                game = play(game, GM, saves.RollSave(owed[0].token), chance).game
        ended = play(game, GM, EndFight(game.fight.token), chance)
        assert ended.entries[0].text.startswith("The fight ends")
        assert ended.game.clock.now >= began


@pytest.mark.rule("falling")
def test_no_effect_ticks_twice_for_a_creature_in_one_round(preset, monkeypatch):
    due, fired = saves._next_due, []

    def watched(t, creature, moment):
        tick = due(t, creature, moment)
        fired.extend([(creature.id, tick.name, t.now)] if tick else [])
        return tick

    monkeypatch.setattr(saves, "_next_due", watched)
    total = 0
    # Where the fallen simply die, only a rare venom ticks, so play goes on until one has.
    for seed in (seed for seed in range(20) if seed in SEEDS or not total):
        kept = Counter()
        for _, command, _ in random_steps(preset, seed, TRIES, before_each=lambda game: fired.clear()):
            # Rolling the rest out skips ahead of the clock on purpose.
            kept.update([] if isinstance(command, RollOut) else fired)
        assert max(kept.values(), default=1) == 1
        total += len(kept)
    assert total


def test_putting_back_the_before_images_undoes_a_command(preset):
    for before, _, outcome in played(preset):
        game = things.shallow_copy(outcome.game)
        for key, image in things.images(before, outcome.changed).items():
            things.put(game, key, things.from_image(key, image))
        assert msgspec.structs.replace(game, owners=before.owners) == before


def test_a_game_is_never_changed_once_played_on(preset):
    """Whether the command was accepted or refused, and by no later command either."""
    taken = []
    steps = list(random_steps(preset, "unchanged", TRIES, lambda game: taken.append((game, snapshot(game)))))
    assert steps
    assert all(snapshot(game) == was for game, was in taken)


def test_the_state_survives_saving(preset):
    for _, _, outcome in played(preset):
        game = outcome.game
        loaded = Game(book=Book("classic"), owners=game.owners, notes=game.notes)
        for key, image in things.images(game, things.all_keys(game)).items():
            things.put(loaded, key, things.from_image(key, image))
        assert loaded == game


def test_the_same_seed_plays_the_same_game(preset):
    first, second = ([outcome.entries for _, _, outcome in random_steps(preset, 0, 40)] for _ in range(2))
    assert first == second


def test_every_log_entry_has_a_reader(preset):
    seats = {person.seat for person in PEOPLE}
    for entry in (entry for _, _, outcome in played(preset) for entry in outcome.entries):
        assert entry.audience.everyone or entry.audience.gm or seats & set(entry.audience.seats)
