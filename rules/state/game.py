from collections.abc import Iterator
from operator import attrgetter

from msgspec import Struct, field

from rules.state.adventures import Adventure
from rules.state.book import Book
from rules.state.bx import Rolled
from rules.state.calendar import Activity, Calendar, CalendarEvent
from rules.state.charts import Atlas, Board, Chart, Sketch, Token
from rules.state.clock import Clock
from rules.state.crawl import Crawl, Place, Search, Watch
from rules.state.creature import Creature
from rules.state.encounters import Encounter
from rules.state.fight import AnyPrompt, Fight, Morale
from rules.state.haul import Cache, Carrier, Chase
from rules.state.hirelings import Hireling, JobMarket, Upkeep
from rules.state.items import Pack
from rules.state.journal import JournalPage
from rules.state.journey import Explored, Journey, Straying
from rules.state.library import Prepared
from rules.state.looks import Look
from rules.state.map_spells import MapSpell
from rules.state.orders import Halt, Orders, StandingOrders
from rules.state.projects import Project
from rules.state.regions import Region
from rules.state.settlements import BankAccount, Hearsay, Lodging, Settlement, Visit
from rules.state.wilds import Provisions, Wilds


class Award(Struct, frozen=True):
    """Experience earned and not yet paid. For the GM alone."""

    reason: str
    xp: int
    earners: tuple[str, ...]
    order: int
    story: bool = False  # it goes to those named, however the rest is split


_IN_ORDER = attrgetter("order", "id")


def in_order(creatures: dict[str, Creature]) -> list[Creature]:
    return sorted(creatures.values(), key=_IN_ORDER)


class Game(Struct, kw_only=True):
    """All that is in play. Each field, and each entry of a dict, is one thing to store and undo."""

    book: Book
    clock: Clock = field(default_factory=Clock)
    stash: Pack = field(default_factory=Pack)
    crawl: Crawl = field(default_factory=Crawl)
    watch: Watch = field(default_factory=Watch)
    atlas: Atlas = field(default_factory=Atlas)
    journey: Journey = field(default_factory=Journey)
    straying: Straying | None = None
    calendar: Calendar = field(default_factory=Calendar)
    provisions: Provisions = field(default_factory=Provisions)
    wilds: Wilds = field(default_factory=Wilds)
    visit: Visit | None = None
    search: Search | None = None
    fight: Fight | None = None
    chase: Chase | None = None
    halt: Halt | None = None
    creatures: dict[str, Creature] = {}
    prompts: dict[str, AnyPrompt] = {}
    orders: dict[str, Orders] = {}  # by creature
    standing_orders: dict[str, StandingOrders] = {}  # by character
    morale: dict[str, Morale] = {}  # by side
    rolled: dict[str, Rolled] = {}  # by seat
    awards: dict[str, Award] = {}
    adventures: dict[str, Adventure] = {}
    places: dict[str, Place] = {}
    projects: dict[str, Project] = {}
    library: dict[str, Prepared] = {}
    encounters: dict[str, Encounter] = {}
    looks: dict[str, Look] = {}  # by `look_key`
    charts: dict[str, Chart] = {}
    boards: dict[str, Board] = {}  # by chart
    tokens: dict[str, Token] = {}  # by creature
    sketches: dict[str, Sketch] = {}
    map_spells: dict[str, MapSpell] = {}
    carriers: dict[str, Carrier] = {}
    caches: dict[str, Cache] = {}
    settlements: dict[str, Settlement] = {}
    accounts: dict[str, BankAccount] = {}  # by character, or "stash"
    lodgings: dict[str, Lodging] = {}  # by character
    hearsay: dict[str, Hearsay] = {}  # by character
    regions: dict[str, Region] = {}
    explored: dict[str, Explored] = {}  # by region
    hirelings: dict[str, Hireling] = {}
    job_markets: dict[str, JobMarket] = {}  # by settlement
    upkeep: dict[str, Upkeep] = {}  # by character
    activities: dict[str, Activity] = {}  # by character
    calendar_events: dict[str, CalendarEvent] = {}
    journal: dict[str, JournalPage] = {}

    # By character. Stored with them, and outside undo.
    owners: dict[str, str] = {}
    notes: dict[str, str] = {}

    def roster(self) -> list[Creature]:
        return in_order(self.creatures)

    def active(self) -> Iterator[Creature]:
        return (creature for creature in self.roster() if creature.is_active)

    def party(self) -> list[Creature]:
        return sorted([each for each in self.creatures.values() if each.is_character and each.is_active], key=_IN_ORDER)

    def party_packs(self) -> list[Pack]:
        return [self.stash, *(each.pack for each in self.party())]

    def owed(self) -> list[AnyPrompt]:
        return sorted(self.prompts.values(), key=_IN_ORDER)

    def next_prompt(self) -> int:
        return max((prompt.order for prompt in self.prompts.values()), default=0) + 1
