"""The alerts of a chase, and of a load that cannot be moved."""

from rules.engine import system_of
from rules.gear.loads import bearers, why_stuck
from rules.haul.caches import LeaveLoad
from rules.haul.pursuit import HANDFUL, MOST_ROUNDS, RULE, RUN, DropBait, EndChase, RunOn, dead_weight, running_pace
from rules.state.game import Game
from rules.table.command import Offer
from rules.table.table import Person
from rules.visibility.alerts import Alert
from rules.visibility.checker import Checker
from rules.visibility.haul import lightenings


def chase_alerts(game: Game, reader: Person) -> list[Alert]:
    """Only what the reader has to drop is offered."""
    if not (chase := game.chase):
        return []
    system, token, checker = system_of(game.book), chase.token, Checker.of(game, reader)
    text = f"The party runs {running_pace(game, system) * RUN} ft a round."
    baits = [
        Offer("Drop the load", DropBait(token, "load"), f"{dead_weight(game, system):,} coins"),
        Offer("Throw coins", DropBait(token, "coins"), f"{HANDFUL} of the cheapest"),
        Offer("Drop food", DropBait(token, "food")),
        Offer("Burn oil", DropBait(token, "oil")),
    ]
    offers = [each for each in baits if not checker.why_not(each.command)]
    rulings = []
    if reader.gm:
        text += f" The pursuers are {chase.gap} ft behind."
        rulings = [*offers, Offer("Run it out", RunOn(token, MOST_ROUNDS))]
        rulings += [Offer("They lose sight", EndChase(token, escaped=True)), Offer("Turn and fight", EndChase(token))]
        offers = [Offer("Run on", RunOn(token), "1 round")]
    title = f"The chase, round {chase.round + 1}"
    return [Alert(id="chase", kind="crawl", title=title, text=text, rule=RULE, offers=offers, rulings=rulings)]


def load_alerts(game: Game) -> list[Alert]:
    """In town a stash that is too heavy holds nobody up."""
    if game.fight or not (game.crawl.depth or game.journey.on_the_road) or not (why := why_stuck(game)):
        return []
    system = system_of(game.book)
    offers = [
        Offer(f"Cache {each.leaves}", LeaveLoad(speed=each.speed), f"to go {each.speed * 3} ft a turn")
        for each in lightenings(game, system, bearers(game, system), 0)[:2]
    ]
    return [Alert(id="load", kind="crawl", title="Too much to carry", text=why, rule="hauling", rulings=offers)]
