"""Moving in a fight."""

from typing import Literal

from rules.combat.rounds import current_fight
from rules.combat.turns import check_able, check_action, check_turn, spend_action
from rules.health.conditions import end_on
from rules.health.mortal_wound import HAZARD as MORTAL_WOUND
from rules.state.book import Book
from rules.state.creature import Creature
from rules.table.command import Command, Id
from rules.table.table import Table

Gait = Literal["move", "again", "run", "withdraw", "retreat", "crawl", "stagger"]
CRAWL_FEET = 5
_VERBS = {"again": "moves again"}
_ACTIONS = {"again": "move", "run": "run"}  # the gaits that take the round's action too


def gaits(book: Book, creature: Creature, speed: int) -> dict[Gait, int]:
    """The ways in which a creature may move this round, in feet."""
    if creature.fall and creature.fall.kind == "mortal":
        return {"crawl": CRAWL_FEET} if creature.fall.prone else {"crawl": CRAWL_FEET, "stagger": speed // 2}
    speed = speed // 2 if creature.fall and not creature.turn.last_blow else speed
    if creature.turn.leaving:
        return {"withdraw": speed // 2} if creature.turn.leaving == "withdraw" else {"retreat": speed}
    ways: dict[Gait, int] = {"move": speed}
    if book.choice("order") == "free":
        ways["again"] = speed
    if book.on("combat-movement"):
        ways["run"] = speed * 3
    return ways


def _rule(ways: dict[Gait, int]) -> str:
    return "mortal-wound" if "crawl" in ways else "combat-movement"


class Move(Command):
    """Use the round's move. Moving again takes the action; running takes both."""

    for_players = True
    creature: Id
    gait: Gait = "move"
    cautious: bool = False  # refuse if the load allows no move

    def check_allowed(self, t: Table) -> None:
        creature = t.controlled(self.creature)
        current_fight(t)
        check_able(t, creature, even_if_down=True)
        figures = t.profile(creature)
        ways, turn = gaits(t.book, creature, figures.speed), creature.turn
        if self.cautious and figures.overload and not ways.get(self.gait):
            t.require(False, _rule(ways), f"{creature.title} is overloaded: {figures.overload}.")
        if self.gait in ("withdraw", "retreat"):
            t.require(self.gait in ways, "round", "Leaving melee is declared before initiative.")
        else:
            t.require(self.gait in ways, _rule(ways), f"{creature.title} can only {' or '.join(ways)} now.")
        t.require(turn.action != "cast", "move-and-act", "There is no moving after casting a spell.")
        if self.gait == "again":
            t.require(turn.moved, "move-and-act", "Move once before moving again.")
        else:
            check_turn(t, creature, "move")
            t.require(not turn.moved, "move-and-act", f"{creature.title} has already moved this round.")
        if self.gait in _ACTIONS:
            check_action(t, creature)

    def run(self, t: Table) -> None:
        creature = t.controlled(self.creature)
        speed = t.profile(creature).speed
        ways = gaits(t.book, creature, speed)
        rule = _rule(ways)
        if self.gait in _ACTIONS:
            spend_action(t, creature, _ACTIONS[self.gait])
        creature.turn.moved, creature.turn.gait = True, self.gait
        end_on(t, creature, "move")
        verb = _VERBS.get(self.gait, f"{self.gait}s")
        distance = f", up to {t.system.distance(ways.get(self.gait, speed))}" if creature.is_character else ""
        t.say(f"{creature.title} {verb}{distance}.", rule=rule, about=creature)
        if self.gait == "stagger" and creature.fall:
            check = t.system.save(t, creature, MORTAL_WOUND, secret=False, own=True)
            creature.fall.prone = not check.passed
            outcome = "stays upright" if check.passed else "falls prone"
            t.say(f"{creature.title} {outcome}.", rule=rule, about=creature, check=check)
