"""Short ways to crawl and camp in rule tests."""

from rules.exploration.crawling import SetDepth, SetWandering, TakeTurn
from rules.exploration.places import AddFeature, SavePlace
from rules.exploration.searching import AskSearch, ReleaseSearch
from rules.state.clock import TURN
from tests.rules.table import ANN, Scene

# One die for each of the cast.
MISSES, ONES = [6] * 4, [1] * 4


def underground(preset="house", wanderers=0, **options):
    return Scene(preset, **options).do(SetWandering(wanderers)).do(SetDepth(1))


def turn(scene, dice=(), **fields):
    return scene.do(TakeTurn(scene.game.clock.token, **fields), dice)


def turns_since(scene, start):
    return (scene.game.clock.now - start) / TURN


def prepare_place(scene, name="Crypt", **features):
    scene.do(SavePlace(name=name))
    place = list(scene.game.places)[-1]
    for kind, text in features.items():
        scene.do(AddFeature(place, kind, text))
    return place


def release(scene, dice=(), **fields):
    """Returns the turns that it took."""
    start = scene.game.clock.now
    scene.do(ReleaseSearch(scene.game.search.token, **fields), dice)
    return turns_since(scene, start)


def search(scene, dice, kind="traps"):
    return release(scene.do(AskSearch(kind), dice, by=ANN))


def stashed(scene, name):
    return next(item for item in scene.game.stash.items if item.name == name)
