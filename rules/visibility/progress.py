"""Where play stands, and the GM's one button that moves it on."""

from msgspec import Struct

from rules.camp.rest import until_morning, why_no_ration
from rules.clock.dates import short_date
from rules.clock.passing import PassTime
from rules.combat.ammunition import recoverable, tally
from rules.combat.ending import EndFight, awaits_ending, overcome, participants, seen_foes, turns_spent
from rules.combat.first_aid import lacks_carer, why_no_first_aid
from rules.combat.rounds import Advance, StartFight, has_foes, visible_sides
from rules.engine import system_of
from rules.exploration.crawling import TakeTurn, moves_on
from rules.exploration.whereabouts import here
from rules.haul.pursuit import RunOn
from rules.health.coma import needs_care
from rules.health.saves import owed_saves, ticking
from rules.state.book import Book
from rules.state.calendar import Calendar
from rules.state.clock import Clock
from rules.state.creature import Creature
from rules.state.game import Game
from rules.table.barred import Barred
from rules.table.command import Offer
from rules.table.durations import span
from rules.table.system import Profile
from rules.table.wording import listed
from rules.travel.meeting import FightSighting, face_to_face
from rules.visibility.checker import Checker
from rules.visibility.memo import Memo
from rules.visibility.rows import profile


class ClockView(Struct):
    token: str
    day: int
    time: str
    seconds: int
    date: str  # none until the months are named
    calendar: Calendar


class Place(Struct):
    """A side's place in the initiative order."""

    side: str
    roll: int | None
    acting: bool
    done: bool


class FightView(Struct):
    token: str
    round: int
    phase: str
    stage: str
    headline: str
    order: list[Place]
    surprised: list[str]
    low_ceiling: bool
    had_declarations: bool
    won: bool  # no foe stands and nobody is in danger


class Tending(Struct):
    """What a character needs when there is time for it."""

    id: str
    name: str
    first_aid: bool
    ration: bool
    spent: str
    recovered: str


class Aftermath(Struct):
    """The GM's figures for the card that ends a fight, and for a rest."""

    party: list[Tending]
    xp: int
    overcome: list[str]
    standing: list[str]
    turns: int
    due: bool  # a fight is on, or foes were beaten without one
    won: bool
    token: str
    barred: Barred | None
    wakes: str
    wakes_after_a_day: str
    in_coma: list[str]  # and not yet cared for
    lacks_carer: bool


def clock_view(game: Game) -> ClockView:
    clock = game.clock
    date = short_date(game.calendar, clock.day) if game.calendar.months else ""
    return ClockView(clock.token, clock.day, clock.time, clock.now, date, game.calendar)


def _is_won(game: Game) -> bool:
    return not (has_foes(game) or ticking(game) or owed_saves(game))


def fight_view(game: Game) -> FightView | None:
    fight = game.fight
    if not fight:
        return None
    order = [
        Place(side, fight.initiative.get(side), side in fight.acting, place < fight.turn)
        for place, sides in enumerate(fight.order)
        for side in sides
    ]
    if fight.phase == "declare":
        headline = "Declarations"
    elif fight.phase == "act":
        headline = f"{listed(fight.acting)} to act" + (f": {fight.stage}" if fight.stage else "")
    else:
        headline = "Saves are due"
    return FightView(
        fight.token,
        fight.round,
        fight.phase,
        fight.stage or "",
        headline,
        order,
        fight.surprised,
        fight.low_ceiling,
        fight.had_declarations,
        _is_won(game),
    )


def next_step(game: Game) -> Offer:
    fight, clock = game.fight, game.clock
    if not fight:
        if clock.owed:
            return Offer("Carry on", PassTime(clock.token), f"{span(game.book, clock.owed)} to go")
        if met := face_to_face(game):
            return Offer("Start the fight", FightSighting(met[0].token))
        if has_foes(game) and len(visible_sides(game)) > 1:
            return Offer("Start the fight", StartFight())
        stays = here(game) and not moves_on(game)
        return Offer("Next turn", TakeTurn(clock.token), "10 minutes here" if stays else "10 minutes")
    if game.chase:
        return Offer("Run on", RunOn(game.chase.token), "1 round")
    advance = Advance(fight.token)
    if fight.phase == "declare":
        return Offer("Roll initiative", advance)
    if fight.phase != "act":
        return Offer("Roll the saves", advance)
    if fight.stage:
        return Offer(f"End {fight.stage}", advance)
    return Offer("End round" if len(fight.order) == 1 else "End turn", advance, listed(fight.acting))


def _tending(book: Book, each: Creature, figures: Profile, today: int) -> Tending:
    first_aid = not why_no_first_aid(book, each, system_of(book).level(each), today)
    ration = each.is_active and each.needs_healing and not why_no_ration(book, each, figures, today)
    return Tending(each.id, each.title, first_aid, ration, tally(each.shot), tally(recoverable(book, each)))


def _waking(game: Game, whole_day: bool) -> str:
    then = Clock(now=game.clock.now + until_morning(game.clock, whole_day))
    return f"{short_date(game.calendar, then.day)}, {then.time}"


def aftermath(game: Game, memo: Memo, checker: Checker) -> Aftermath:
    book, token = game.book, (game.fight or game.clock).token
    party = [memo(_tending, book, each, memo(profile, book, each), game.clock.day) for each in participants(game)]
    beaten, due = overcome(game), awaits_ending(game)
    return Aftermath(
        party,
        sum(memo(profile, book, each).xp for each in beaten),
        [each.title for each in beaten],
        [each.title for each in seen_foes(game) if each not in beaten],
        turns_spent(game),
        due,
        due and _is_won(game),
        token,
        checker.why_not(EndFight(token)) if due else None,
        _waking(game, whole_day=False),
        _waking(game, whole_day=True),
        [each.title for each in participants(game) if needs_care(each)],
        lacks_carer(game),
    )
