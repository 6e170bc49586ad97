"""Hirelings, upkeep and the calendar, without the GM's part."""

from msgspec import Struct
from msgspec.structs import replace

from rules.engine import system_of
from rules.state.calendar import Activity, Calendar, CalendarEvent
from rules.state.clock import DAY
from rules.state.game import Game
from rules.state.hirelings import Hireling, JobMarket, Standard, Upkeep
from rules.table.table import Person
from rules.town import applicants, employment, upkeep, wages
from rules.town.troops import on_the_table


class Employee(Struct):
    terms: Hireling
    serving: bool
    share: int
    loyalty: int | None = None  # for the GM


class HirelingsView(Struct):
    employees: list[Employee]
    market: JobMarket
    upkeep: dict[str, Upkeep]
    daily_bills: dict[str, int]  # by who pays; none where downtime is not paid for
    daily_wages: int  # for the GM
    rates: dict[Standard, int]  # a day's living here
    fees: dict[str, int | None]
    calendar: Calendar
    events: list[CalendarEvent]
    activities: dict[str, Activity]
    project_ends: list[tuple[str, int]]  # whose, and on which day


def hirelings_view(game: Game, reader: Person) -> HirelingsView:
    gm = reader.gm
    unseen = set() if gm else {key for key, each in game.creatures.items() if each.hidden}
    events = [each for each in game.calendar_events.values() if gm or not each.secret]
    return HirelingsView(
        employees=[
            _employee(game, each, gm)
            for each in wages.payroll(game).values()
            if unseen.isdisjoint((each.id, each.employer))
        ],
        market=applicants.job_market(game),
        upkeep={key: game.upkeep[key] for key in sorted(game.upkeep.keys() - unseen)},
        daily_bills=upkeep.daily_bills(game) if upkeep.upkeep_runs(game) else {},
        daily_wages=wages.daily_wages(game) if gm else 0,
        rates={each: upkeep.daily_rate(game, each) for each in upkeep.STANDARDS},
        fees={key: applicants.fee(game, key) for key in applicants.FEES},
        calendar=game.calendar,
        events=sorted(events, key=lambda each: (each.day, each.text, each.id)),
        activities={key: game.activities[key] for key in sorted(game.activities.keys() - unseen)},
        project_ends=sorted(
            (each.creature, each.ends // DAY + 1)
            for each in game.projects.values()
            if each.ends and each.creature not in unseen
        ),
    )


def _employee(game: Game, hireling: Hireling, gm: bool) -> Employee:
    retainer = game.creatures.get(hireling.id)
    serving, share = wages.in_service(game, hireling), retainer.share if retainer else 0
    if not gm:
        return Employee(replace(hireling, loyalty=0, quitting=False, fielded=()), serving, share)
    score = sum(each.value for each in employment.loyalty(system_of(game.book), game, hireling))
    return Employee(replace(hireling, fielded=tuple(on_the_table(game, hireling))), serving, share, score)
