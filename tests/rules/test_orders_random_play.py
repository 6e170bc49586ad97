"""Fights played at random by orders alone, in every preset, on a map and off it."""

from functools import cache
from random import Random

import msgspec
import pytest

from rules.bx.tables import stat_blocks
from rules.combat.actions import Act, Cast, Rescue
from rules.combat.attacks import Attack
from rules.combat.declarations import Declare
from rules.combat.item_use import UseItem
from rules.combat.movement import Move
from rules.combat.rounds import Advance, StartFight
from rules.dice import Chance
from rules.engine import play, system_of
from rules.options import PRESETS
from rules.orders.giving import SetStandingOrders
from rules.orders.running import ReplayRound, RunRound
from rules.refusal import Refusal
from rules.state.book import Book
from rules.visibility import view_for
from rules.visibility.lines import may_read
from tests.rules.dungeon import Dungeon
from tests.rules.orders import order
from tests.rules.table import ANN, GM, PEOPLE, Scene
from tests.rules.three_d6_table import ThreeD6Scene

SEEDS, PRESSES = range(2), 12
HALL = " ".join(["#" * 8] * 4)

pytestmark = [pytest.mark.rule("running-a-round"), pytest.mark.parametrize("preset", PRESETS)]


def opening(random, preset):
    if Book(preset).choice("game") == "bx":
        s = Scene(preset).set("cleric", level=6).set("mage", level=5).give("thief", "healing_potion", 2)
        s.prepare("cleric", "c_cure_light_wounds", "c_hold_person").prepare("mage", "m_sleep", "m_fire_ball")
        s.give("thief", "short_bow").give("thief", "arrow", 3).foe("beast", like=random.choice(sorted(stat_blocks())))
    else:
        s = ThreeD6Scene()
    s.foe("orc", hp=20).foe("goblin", hp=3).foe("lurker", side="Ambush", hidden=True)
    hall = Dungeon(s, HALL, torch=s.game.party()[0].id) if random.random() < 0.5 else None
    for key in s.game.creatures if hall else ():
        hall.put(key, random.randrange(8), random.randrange(4))
    return s.game, hall


def some_orders(random, game, creature, hall):
    key, profile = creature.id, system_of(game.book).profile(game.book, creature)
    foe = random.choice([each for each in game.roster() if each.side != creature.side]).id
    anyone = random.choice(game.roster()).id
    actions = [Attack([key], [foe], each.key) for each in profile.weapons] + [Act(key), Rescue(key, anyone)]
    actions += [Cast(key, each.key, [random.choice((foe, anyone))]) for each in profile.spells]
    actions += [UseItem(key, each.id, anyone) for each in creature.pack.items if each.ware == "healing_potion"]
    moves = [Move(key), Move(key, "withdraw"), Declare(key, defensive=True)]
    moves += [hall.step(key, random.randrange(8), random.randrange(4))] * 3 if hall else []
    commands = [random.choice(actions), *random.sample(moves, random.randrange(2))]
    random.shuffle(commands)
    return order(*commands, fallback=random.choice(("nearest", "next", "hold")))


def between_presses(random, game, hall):
    for creature in random.sample(game.roster(), min(4, len(game.creatures))):
        person = next((each for each in PEOPLE if each.seat == game.owners.get(creature.id)), GM)
        yield person, some_orders(random, game, creature, hall)
        if random.random() < 0.3:
            action = random.choice(("", "attack", "attack", "defend"))
            yield person, SetStandingOrders(creature.id, action, random.random() < 0.5, random.random() < 0.5)
    if random.random() < 0.1:
        yield GM, Advance(game.fight.token)


@cache
def played(preset):
    """The game before, the command and the outcome of every press. None may be refused."""
    presses = []
    for seed in SEEDS:
        random, chance = Random(f"{preset} {seed}"), Chance.seeded(seed)
        game, hall = opening(random, preset)
        game = play(game, GM, StartFight(), chance, PEOPLE).game
        for _ in range(PRESSES):
            for person, command in list(between_presses(random, game, hall)):
                try:
                    game = play(game, person, command, chance, PEOPLE).game
                except Refusal:
                    continue
            command = RunRound(game.fight.token, skip_absent=random.random() < 0.5)
            presses.append((game, command, outcome := play(game, GM, command, chance, PEOPLE)))
            game = outcome.game
    return presses


def test_a_press_ends_the_round_or_says_why_not(preset):
    for before, _, outcome in played(preset):
        assert outcome.game.fight.round - before.fight.round in (0, 1)
        assert outcome.game.fight.round > before.fight.round or view_for(outcome.game, GM).stops
    assert sum(bool(outcome.strikes) for *_, outcome in played(preset)) > len(SEEDS)


def test_pressing_again_always_reaches_the_next_round(preset):
    for game, *_ in played(preset)[::4]:
        number, chance = game.fight.round, Chance.seeded(0)
        for _ in range(15):
            if game.fight.round == number:
                game = play(game, GM, RunRound(game.fight.token), chance, PEOPLE).game
        assert game.fight.round == number + 1


def test_nobody_attacks_twice_in_a_press(preset):
    for *_, outcome in played(preset):
        assert not [each.play for each in outcome.strikes if ":attack:" in each.play and not each.play.endswith(":1")]


def test_a_round_that_is_played_again_with_its_dice_falls_the_same_way(preset):
    for before, command, outcome in played(preset):
        hand = type(outcome.hand)(tape=dict(outcome.hand.tape), kept_tokens=dict(outcome.hand.tokens))
        hand.kept_tokens = {key: list(tokens) for key, tokens in hand.kept_tokens.items()}
        again = play(before, GM, ReplayRound(command), Chance.seeded("other"), PEOPLE, hand)
        assert again.game == outcome.game


def test_a_player_reads_nothing_of_the_hidden_or_of_others_orders(preset):
    for *_, outcome in played(preset):
        game, view = outcome.game, view_for(outcome.game, ANN)
        assert {game.owners[key] for key in view.orders} <= {ANN.seat}
        if "lurker" in game.creatures and game.creatures["lurker"].hidden:
            read = [entry.text for entry in outcome.entries if may_read(entry.audience, ANN)]
            assert "lurker" not in msgspec.json.encode([view, read]).decode().lower()
