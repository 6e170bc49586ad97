from rules.effects.kinds.ruling import hand_over
from rules.effects.registry import Landing, effect_rule, land
from rules.exploration.going import follow
from rules.exploration.places import places_called
from rules.exploration.whereabouts import floor_of, party_on
from rules.grid.areas import cells_of, has
from rules.health.death import slay
from rules.maps.aiming import aimed_spot, check_spot
from rules.maps.spots import feet_between, standing
from rules.state.afflictions import Hazard
from rules.state.book import Book
from rules.state.charts import Chart, Token
from rules.state.creature import Creature
from rules.state.effects import Damage, Teleport
from rules.table.table import Table


def _words(book: Book, effect: Teleport) -> str:
    high = 100 - effect.safe - effect.deadly
    risk = f", {high}% too high and {effect.deadly}% fatally low" * (effect.safe < 100)
    return (f"moves it up to {effect.feet} ft at once" if effect.feet else "moves it to a known place") + risk


def _check(t: Table, hazard: Hazard, effect: Teleport, aimed: list[Creature]) -> None:
    if effect.feet:
        check_spot(t, hazard, effect.feet, seen=False)


def _goal(t: Table, hazard: Hazard, effect: Teleport, chart: Chart) -> int | None:
    """A spot is measured from the user. A place is one that the party has been to."""
    if effect.feet:
        at, spot = standing(t.game, hazard.source), aimed_spot(t, hazard)
        return spot[1] if at and spot and (t.overrule or feet_between(*at, spot[1]) <= effect.feet) else None
    places = [each for each in places_called(t.game, hazard.choice, as_players_do=not t.actor.gm) if each.visited]
    floor = [cell for place in places for cell in cells_of(floor_of(t.game, chart, place.id))]
    return floor[len(floor) // 2] if floor else None


def _mishap(t: Table, landing: Landing, effect: Teleport) -> None:
    hazard, target, roll = landing.hazard, landing.target, t.roll("1d100", secret=True)
    if roll.total > 100 - effect.deadly:
        t.say(f"{target.title} arrives inside the ground.", rule=hazard.rule, about=target, secret=[str(roll)])
        slay(t, target, hazard.name, hazard.rule)
    elif roll.total > effect.safe:
        tens = t.roll("1d10", secret=True).total
        t.say(f"{target.title} arrives {tens * 10} ft up.", rule=hazard.rule, about=target, secret=[str(roll)])
        fall = Hazard("the fall", rule=hazard.rule, effects=(Damage(f"{tens}d6"),), recurs=True)
        land(t, Landing(fall, target, None))


@effect_rule(Teleport, _words, check=_check)
def teleport(t: Table, landing: Landing, effect: Teleport) -> None:
    hazard, target, at = landing.hazard, landing.target, standing(t.game, landing.target.id)
    goal = _goal(t, hazard, effect, at[0]) if at else None
    if at and goal and not has(at[0].floor, goal):
        t.say(f"Something solid is in the way, and {target.title} stays put.", rule=hazard.rule, about=target)
        return
    t.say(f"{target.title} vanishes, and appears elsewhere.", rule=hazard.rule, about=target)
    if at and goal:
        stood = list(party_on(t.game, at[0]).values())
        t.game.tokens[target.id] = Token(at[0].id, goal)
        if target in t.game.party():
            follow(t, at[0], target, stood)
    else:
        hand_over(t, landing, f"Say where {target.title} now is.")
    if effect.safe < 100:
        _mishap(t, landing, effect)
