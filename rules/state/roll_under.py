"""The 3d6 game's sheets, and the rulings that fill the gaps in its text."""

from typing import Literal

from msgspec import Struct, field

from rules.state.effects import Power

Attribute = Literal["body", "mind"]
KnackKind = Literal["trait", "manoeuvre", "low_spell", "high_spell"]
Buyable = Literal["body", "mind", "perception", "hp", "mp", "skill", "silver"] | KnackKind

_SKILLS = ("Athletic", "Social", "Melee", "Missile", "Stealth", "Craft", "Lore", "Medicine", "Survival", "Magic")
_MIND_SKILLS = ("Social", "Craft", "Lore", "Medicine", "Survival", "Magic")
# Each band runs up from its margin. The last takes all that is worse.
_BANDS = (
    (6, "exceptional success"),
    (3, "solid success"),
    (0, "bare success"),
    (-2, "narrow failure"),
    (-5, "clear failure"),
    (-99, "disastrous failure"),
)


class Rulings(Struct, frozen=True, omit_defaults=True):
    skills: tuple[str, ...] = _SKILLS
    mind_skills: tuple[str, ...] = _MIND_SKILLS  # the rest go with Body
    bands: tuple[tuple[int, str], ...] = _BANDS
    attribute_points: int = 20
    least_attribute: int = 6
    most_attribute: int = 14
    skill_points: int = 6
    most_rank: int = 3
    melee_skill: str = "Melee"
    missile_skill: str = "Missile"
    magic_skill: str = "Magic"
    low_spell_mp: int = 1
    high_spell_mp: int = 3
    starting_silver: str = "3d6×10"
    armour: dict[str, int] = field(default_factory=lambda: {"leather": 1, "chainmail": 2, "plate_mail": 4, "shield": 1})

    def attribute_for(self, skill: str) -> Attribute:
        return "mind" if skill in self.mind_skills else "body"


class Knack(Struct, omit_defaults=True):
    """A trait, a manoeuvre or a spell."""

    id: str
    kind: KnackKind
    name: str
    modifier: int = 0
    powers: tuple[Power, ...] = ()


class Purchase(Struct, omit_defaults=True):
    id: str
    what: Buyable
    cost: int
    name: str = ""


class Lock(Struct):
    """A skill that has had its one try."""

    skill: str
    situation: str
    day: int
    at: int | None  # with no situation named, it holds only until time moves
    made: int | None = None
    asked: bool = False

    def is_live(self, today: int, now: int) -> bool:
        return self.day == today and self.at in (None, now)

    def bars(self, skill: str, situation: str, now: int) -> bool:
        """Until time moves, a try that names no situation is the same one, as is any after the GM's call."""
        is_same = self.situation == situation.strip().casefold()
        return skill == self.skill and (is_same or (self.made == now and (self.asked or not situation.strip())))


class Asked(Struct, omit_defaults=True):
    """A check that the GM has called for."""

    token: str
    attribute: Literal["body", "mind", "perception"]
    skill: str = ""
    modifier: int = 0
    situation: str = ""
    blind: bool = False
    modifier_hidden: bool = False

    @property
    def tested(self) -> str:
        return self.skill or self.attribute.capitalize()


class Hero(Struct, tag="hero", omit_defaults=True):
    body: int
    mind: int
    skills: dict[str, int] = {}
    extra_perception: int = 0
    extra_mp: int = 0
    mp_spent: int = 0
    burden: int = 0  # hexes lost to a heavy load
    knacks: list[Knack] = []
    points: int = 0
    ledger: list[Purchase] = []
    locks: list[Lock] = []
    asked: list[Asked] = []
    deeds: list[int] = []  # ticked by the GM, and unknown until paid

    @property
    def powers(self) -> tuple[Power, ...]:
        return tuple(power for knack in self.knacks if knack.kind == "trait" for power in knack.powers)


class Foe(Struct, tag="foe", frozen=True, kw_only=True, omit_defaults=True):
    name: str
    body: int = 10
    mind: int = 10
    skill: int = 0
    defence: int = 0
    hp: str = "10"
    attack: str = "attack"
    damage: str = "1d6"
    missile: bool = False
    depth: int = 0
    appearing: str = "1"
    notes: str = ""
    powers: tuple[Power, ...] = ()
