"""Characters and monsters: everything that has hit points."""

from operator import attrgetter
from typing import Literal

from msgspec import Struct, field

from rules.state.afflictions import Condition, Fall, Venom
from rules.state.bx import Adventurer, StatBlock
from rules.state.effects import Faculty
from rules.state.items import Item, Pack
from rules.state.roll_under import Foe, Hero

PARTY = "Party"
BYSTANDERS = "Bystanders"  # the side that takes no part in a fight
# Whoever lacks one of these lacks the faculty too.
_NEEDS: dict[Faculty, set[Faculty]] = {
    "attack": {"act"},
    "cast": {"act", "speak"},
    "move": {"act"},
    "speak": {"act"},
}
_TRUTH = attrgetter("truth")

Sheet = Adventurer | StatBlock | Hero | Foe
Leaving = Literal["", "withdraw", "retreat"]


class Turn(Struct, omit_defaults=True):
    """What a creature has declared and done this round."""

    spell: str = ""
    spell_lost: bool = False
    leaving: Leaving = ""
    defensive: bool = False
    moved: bool = False
    action: str = ""
    gait: str = ""
    feet: int = 0  # gone on a map
    further: int = 0  # feet beyond the move, already paid for
    moved_after: str = ""  # the action that came before the first step
    last_blow: bool = False  # felled in a simultaneous turn, and may still strike


class Aim(Struct, omit_defaults=True):
    """The last attack, so that the next one is one click."""

    weapon: str = ""
    target: str = ""
    situation: dict[str, int] = {}


class Readied(Struct):
    trigger: str
    last_round: int


class Creature(Struct, kw_only=True, omit_defaults=True):
    id: str
    name: str  # as players know it
    sheet: Sheet
    hp: int
    max_hp: int
    order: int = 0
    side: str = PARTY
    pack: Pack = field(default_factory=Pack)
    hauls: int = 0  # its share of the stash's weight, in coins
    hauls_most: int | None = None

    is_character: bool = False
    employer: str = ""
    share: int = 50  # for a retainer: per cent of a full share of treasure
    portrait: str = ""
    benched: bool = False
    buried: bool = False
    deleted: bool = False  # buried with no grave, so that undo can bring it back whole
    last_words: str = ""

    number: int = 0  # given when first seen, so that gaps betray nobody
    hidden: bool = False
    fled: bool = False
    summoned: bool = False
    falls: bool = False  # a monster that falls as characters do

    fall: Fall | None = None
    conditions: list[Condition] = []
    venoms: list[Venom] = []
    ticked: dict[str, int] = {}  # the round, by its first second, in which each effect last ticked
    mending: list[int] = []  # when each point that care will heal comes back
    wounded: bool = False  # hurt since first aid was last tried
    # Kept only for those who regenerate: when they were last whole, and the damage that will not close.
    hurt_at: int = 0
    seared: int = 0
    daily: dict[str, tuple[int, int]] = {}  # the day, and how often on it, for each once-a-day thing
    used: dict[str, tuple[int, int]] = {}  # see `rules.effects.powers.Used`

    turn: Turn = field(default_factory=Turn)
    aim: Aim = field(default_factory=Aim)
    readied: Readied | None = None
    shot: list[Item] = []  # what left the pack in this fight

    @property
    def title(self) -> str:
        return f"{self.name} {self.number}" if self.number else self.name

    @property
    def form(self) -> StatBlock | None:
        return next((each.form for each in self.conditions if each.form and not each.hidden), None)

    @property
    def is_plain(self) -> bool:
        """It has nothing that could carry an effect. Most are so, and most rules can then pass it by."""
        if self.conditions or self.sheet.powers:
            return False
        return not self.pack.items or not any(map(_TRUTH, self.pack.items))

    @property
    def is_dead(self) -> bool:
        return self.fall is not None and self.fall.kind in ("slain", "dead")

    @property
    def is_stabilised(self) -> bool:
        return self.fall is not None and self.fall.kind == "stabilised"

    @property
    def needs_healing(self) -> bool:
        """Someone whose maximum is 1 HP is stabilised at full strength, and still needs treating."""
        return self.hp < self.max_hp or self.is_stabilised

    @property
    def is_present(self) -> bool:
        return not (self.benched or self.buried or self.fled)

    @property
    def is_active(self) -> bool:
        return not (self.benched or self.buried or self.fled or (self.fall and self.is_dead))

    @property
    def is_helpless(self) -> bool:
        return not self.can("act")

    @property
    def is_subdued(self) -> bool:
        """Helpless, or else plainly no longer an enemy in this fight."""
        return self.is_helpless or any("subdued" in each.tags and not each.hidden for each in self.conditions)

    def barred_by(self, faculty: Faculty) -> Condition | None:
        """An open condition ahead of a hidden one."""
        if not self.conditions:
            return None
        needs = {faculty, *_NEEDS.get(faculty, ())}
        return min((each for each in self.conditions if needs & {*each.bars}), key=lambda c: c.hidden, default=None)

    def can(self, faculty: Faculty) -> bool:
        """As far as the table can tell: a hidden condition refuses nothing."""
        bar = self.barred_by(faculty)
        return not bar or bar.hidden

    def condition(self, tag: str) -> Condition | None:
        """The first with that tag, or of that kind."""
        return next((each for each in self.conditions if tag == each.key or tag in each.tags), None)

    def times_today(self, what: str, today: int) -> int:
        day, times = self.daily.get(what, (today, 0))
        return times if day == today else 0

    def count_today(self, what: str, today: int) -> None:
        self.daily[what] = (today, self.times_today(what, today) + 1)
