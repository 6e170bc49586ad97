"""Whether a trap goes off. The dice are secret, and what they set off waits for the GM."""

from msgspec.structs import replace

from rules.exploration.whereabouts import company, marching_order
from rules.exploration.written_traps import trap_of
from rules.log import GM_ONLY
from rules.state.crawl import Feature, Place
from rules.state.creature import Creature
from rules.state.game import Game
from rules.state.traps import CERTAIN, TrapTrigger, Tripped
from rules.table.table import Table

RULE = "traps"
TRIGGERS: dict[TrapTrigger, str] = {"walk": "Walking over it", "open": "Opening its door", "touch": "Taking the loot"}


def is_armed(feature: Feature) -> bool:
    return feature.kind == "traps" and trap_of(feature).state == "armed"


def waiting(game: Game, feature_id: str) -> Tripped | None:
    return next((each for each in game.watch.tripped if each.feature == feature_id), None)


def stop_waiting(t: Table, feature_id: str) -> None:
    t.game.watch.tripped = [each for each in t.game.watch.tripped if each.feature != feature_id]


def unmarked_traps(game: Game, place: Place, trigger: TrapTrigger) -> list[Feature]:
    """Those that belong to the whole place, since no map says where they are."""
    armed = (each for each in place.features if is_armed(each) and trap_of(each).trigger == trigger)
    return [each for each in armed if not any(each.id in chart.marks for chart in game.charts.values())]


def front_first(game: Game) -> list[Creature]:
    present = company(game)
    return [each for each in marching_order(game) if each in present]


def trip(t: Table, place: Place, feature: Feature, who: list[Creature]) -> Creature | None:
    """Each takes the chance in turn. Gives the one who sets it off."""
    if not (who and t.book.on(RULE) and is_armed(feature)) or waiting(t.game, feature.id):
        return None
    t.relied_on.add(f"places/{place.id}")
    trap, dice, victim = trap_of(feature), [], None
    for each in who:
        face = t.roll("1d6", secret=True).total if 0 < trap.chance < CERTAIN else 1
        dice += [f"{each.title} {face} ({trap.chance} in 6)"] * (0 < trap.chance < CERTAIN)
        if face <= trap.chance:
            victim = each
            break
    text = f"{victim.title} sets off a trap" if victim else "A trap does not go off"
    t.say(f"{text}: {feature.text}", rule=RULE, to=GM_ONLY, working=dice)
    if victim:
        t.game.watch.tripped = [
            *t.game.watch.tripped,
            Tripped(place=place.id, feature=feature.id, victims=(victim.id,)),
        ]
    return victim


def note_the_walk(t: Table, walkers: list[Creature], cell: int, goal: int) -> None:
    """For the trap that was just tripped, so that the walk can go on if the GM lets it pass."""
    *earlier, last = t.game.watch.tripped
    t.game.watch.tripped = [*earlier, replace(last, cell=cell, goal=goal, walkers=tuple(each.id for each in walkers))]


def walk_into(t: Table, place: Place) -> None:
    """A trap that has been found is stepped around."""
    for feature in unmarked_traps(t.game, place, "walk"):
        if feature.state == "hidden":
            trip(t, place, feature, front_first(t.game))


def handle_loot(t: Table, place: Place) -> None:
    for feature in place.features if place.id == t.game.crawl.place else ():
        if is_armed(feature) and trap_of(feature).trigger == "touch":
            trip(t, place, feature, front_first(t.game)[:1])
