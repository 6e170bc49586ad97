"""Who bears the stash's weight, how it is best shared, and the pace that follows."""

from dataclasses import dataclass
from typing import NamedTuple

from msgspec.structs import replace

from rules.gear.carriers import carriers, is_along, kind_of
from rules.state.book import Book
from rules.state.creature import Creature
from rules.state.game import Game
from rules.state.haul import Carrier
from rules.state.items import Pack
from rules.table.system import System
from rules.table.table import Table
from rules.table.wording import listed

RULE = "hauling"
BAGS = {"backpack": 400, "small_sack": 200, "large_sack": 600}
POCKETS, RIDER, STARVING_DAYS = 200, 1_500, 3


class Step(NamedTuple):
    """With a share of up to `most` coins, a bearer goes `speed` feet in a round."""

    most: int
    speed: int


@dataclass(slots=True)
class Bearer:
    id: str
    name: str
    hauls: int
    steps: list[Step]  # quickest first. There are none for one who can take nothing more and still move
    is_person: bool = False
    sets_pace: bool = True
    doing: str = ""
    why_still: str = ""

    @property
    def speed(self) -> int:
        return next((step.speed for step in self.steps if self.hauls <= step.most), 0)

    def room_at(self, speed: int) -> int:
        return max((step.most for step in self.steps if step.speed >= speed), default=0)


class Pace(NamedTuple):
    feet: int  # in a round
    set_by: list[str]  # empty where all are as quick
    why_still: str = ""

    @property
    def miles(self) -> int:
        """In a day, over open ground."""
        return self.feet * 3 // 5

    @property
    def words(self) -> str:
        if not self.feet:
            return self.why_still
        who = f"{listed(self.set_by)} {'set' if self.set_by[1:] else 'sets'} the pace" if self.set_by else "The pace"
        return f"{who}: {self.feet * 3} ft a turn, {self.miles} miles a day."


def is_hauling(book: Book) -> bool:
    return book.on("hauling") and book.choice("encumbrance") != "none"


def hauled(book: Book, creature: Creature) -> int:
    return creature.hauls if creature.hauls and is_hauling(book) else 0


def weight_of(pack: Pack) -> int:
    return sum(pack.coins.values()) + sum(item.weight * item.count for item in pack.items)


def bag_room(game: Game) -> int:
    """How much of the stash people can hold. Bags are passed round, so it is one sum for them all."""
    party = game.party()
    packs = (game.stash, *(each.pack for each in party))
    return POCKETS * len(party) + sum(BAGS.get(item.ware, 0) * item.count for pack in packs for item in pack.items)


def unborne(game: Game) -> int:
    if not is_hauling(game.book):
        return 0
    borne = sum(each.hauls for each in game.party()) + sum(each.hauls for each in game.carriers.values())
    return max(0, weight_of(game.stash) - borne)


def why_stuck(game: Game) -> str:
    if not (loose := unborne(game)):
        return ""
    lacks_bags = sum(each.hauls for each in game.party()) >= bag_room(game)
    advice = "The sacks are full. Get more, or leave some behind." if lacks_bags else "Leave some behind first."
    return f"Nobody can carry {loose:,} coins' weight of the stash. {advice}"


def check_not_stuck(t: Table) -> None:
    """Underground, the party cannot walk on with more than it can lift."""
    why = why_stuck(t.game) if t.game.crawl.depth and not t.game.fight else ""
    t.require(not why, RULE, why)


def _on_foot(game: Game, system: System, person: Creature) -> Bearer:
    def speed_with(share: int) -> int:
        speed = system.profile(game.book, replace(person, hauls=share)).speed
        return speed // 2 if person.fall else speed

    shares = system.load_steps(game.book, person) if is_hauling(game.book) else []
    if person.hauls_most is not None:
        shares = sorted({min(share, person.hauls_most) for share in shares})
    steps = [Step(share, speed) for share in shares or [0] if (speed := speed_with(share))]
    bearer = Bearer(person.id, person.title, hauled(game.book, person), steps, is_person=True)
    if not bearer.speed:
        overload = system.profile(game.book, person).overload
        bearer.why_still = f"{person.title} is overloaded: {overload}." if overload else f"{person.title} cannot move."
    return bearer


def _beast(game: Game, beast: Carrier, rider: Creature | None) -> Bearer:
    kind, weighed = kind_of(beast), game.book.choice("encumbrance") != "none"
    seated = RIDER + weight_of(rider.pack) if rider and weighed else 0
    speed = kind.speed // (2 if beast.hungry >= STARVING_DAYS else 1)
    steps = [Step(most - seated, speed // part) for part, most in enumerate(kind.loads, 1) if most >= seated]
    return Bearer(beast.id, beast.name, beast.hauls, steps, doing=f"ridden by {rider.title}" if rider else "")


def _hitch(vehicle: Carrier, free: list[Carrier]) -> Bearer:
    """Its team is taken out of `free`."""
    kind = kind_of(vehicle)
    teams = min(len(kind.loads), sum(kind_of(each).pull for each in free) // kind.pull)
    team: list[Carrier] = []
    while sum(kind_of(each).pull for each in team) < teams * kind.pull:
        team.append(free.pop(0))
    if not team:
        needs = f"stays behind: it needs {kind.pull} mules, or half as many draft horses"
        return Bearer(vehicle.id, vehicle.name, vehicle.hauls, [], sets_pace=False, doing=needs)
    speed = kind.speed // (2 if any(each.hungry >= STARVING_DAYS for each in team) else 1)
    doing = f"drawn by {listed(each.name for each in team)}"
    return Bearer(vehicle.id, vehicle.name, vehicle.hauls, [Step(kind.loads[teams - 1], speed)], doing=doing)


def bearers(game: Game, system: System) -> list[Bearer]:
    """Everyone and everything that goes with the party now, people first."""
    along = [each for each in carriers(game) if is_along(game, each)]
    party = {each.id: each for each in game.party()}
    riders = {each.id: party[each.rider] for each in along if each.rider in party and not game.crawl.depth}
    free = [each for each in along if kind_of(each).sort == "beast" and kind_of(each).pull and each.id not in riders]
    drawing, found = list(free), {}
    for each in along:
        kind = kind_of(each)
        if kind.sort == "vehicle":
            found[each.id] = _hitch(each, free)
        elif kind.sort == "boat":
            found[each.id] = Bearer(each.id, each.name, each.hauls, [Step(kind.loads[0], kind.speed)], doing="afloat")
    for each in along:
        if each in drawing and each not in free:
            found[each.id] = Bearer(each.id, each.name, each.hauls, [], sets_pace=False, doing="in harness")
        elif each.id not in found:
            found[each.id] = _beast(game, each, riders.get(each.id))
    mounts = {rider.id: game.carriers[key].name for key, rider in riders.items()}
    people = [
        Bearer(key, each.title, each.hauls, [], is_person=True, sets_pace=False, doing=f"riding {mounts[key]}")
        if key in mounts
        else _on_foot(game, system, each)
        for key, each in party.items()
    ]
    everyone = [*people, *(found[each.id] for each in along)]
    boats = {each.id for each in along if kind_of(each).sort == "boat"}
    for bearer in everyone:
        bearer.hauls *= is_hauling(game.book)
        bearer.sets_pace &= not boats or bearer.id in boats
    return everyone


def party_pace(game: Game, system: System) -> Pace:
    """The slowest sets it, be that a person, a beast or a cart. Afloat, only the boats count."""
    moving = [each for each in bearers(game, system) if each.sets_pace]
    kinds = [kind_of(game.carriers[each.id]) for each in moving if not each.is_person]
    seats = sum(each.seats for each in kinds)
    aboard = len(game.party()) + sum(is_along(game, each) and not kind_of(each).seats for each in carriers(game))
    why = why_stuck(game) or ("" if game.party() else "There is no party yet.")
    if 0 < seats < aboard:
        why = f"The boats seat {seats}, and {aboard} are to go."
    still = (each.why_still or f"{each.name} is overloaded." for each in moving if not each.speed)
    if why := why or next(still, ""):
        return Pace(0, [each.name for each in moving if not each.speed], why)
    feet = min(each.speed for each in moving)
    slowest = [each.name for each in moving if each.speed == feet]
    return Pace(feet, slowest if len(slowest) < len(moving) or not moving[1:] else [])


def _deal(weight: int, among: list[Bearer], speed: int) -> int:
    """As evenly as each one's room at that speed allows. Gives how much was taken."""
    left, among = weight, sorted(among, key=lambda each: each.room_at(speed) - each.hauls)
    for place, bearer in enumerate(among):
        more = max(0, min(bearer.room_at(speed) - bearer.hauls, -(-left // (len(among) - place))))
        bearer.hauls, left = bearer.hauls + more, left - more
    return weight - left


def room_at(game: Game, everyone: list[Bearer], speed: int) -> int:
    """How much they could bear between them, with nobody slowed below that."""
    people = sum(each.room_at(speed) for each in everyone if each.is_person)
    return min(people, bag_room(game)) + sum(each.room_at(speed) for each in everyone if not each.is_person)


def hand_out(game: Game, everyone: list[Bearer], weight: int) -> None:
    """Add to their shares at the least cost in pace, and to beasts first, so that people are free to fight."""
    people, others = [each for each in everyone if each.is_person], [each for each in everyone if not each.is_person]
    speeds = sorted({step.speed for each in everyone for step in each.steps}, reverse=True)
    pace = min((each.speed for each in everyone if each.sets_pace and each.speed), default=0)
    bags = max(0, bag_room(game) - sum(each.hauls for each in people))
    for least in (each for each in speeds if each <= pace or not pace):
        for speed in (each for each in speeds if each >= least):
            weight -= _deal(weight, others, speed)
        for speed in (each for each in speeds if each >= least):
            taken = _deal(min(weight, bags), people, speed)
            weight, bags = weight - taken, bags - taken
