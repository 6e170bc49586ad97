"""What spells, monsters' powers, magic items and conditions do, as data. `rules.effects` plays it.

A field's title is its label in the GM's editor, and its bounds check what a command sends.
"""

from typing import Annotated, ClassVar, Literal

from msgspec import Meta, Struct, field

Word = Annotated[str, Meta(max_length=60)]
# Lower-case words such as "fire" or "undead". An entry of several words, such as "normal fire", needs them all.
Tags = Annotated[tuple[Word, ...], Meta(max_length=20)]
Small = Annotated[int, Meta(ge=-20, le=20)]
Whole = Annotated[int, Meta(ge=0, le=9_999)]
Percent = Annotated[int, Meta(ge=1, le=100)]
HitDice = Annotated[float, Meta(ge=0, le=99)]  # 4+1 is 4.1

Faculty = Literal["act", "attack", "cast", "move", "speak", "see", "be_seen"]
# What ends a condition early: something its bearer does or suffers, its source falling, or the fight ending.
Ending = Literal["attack", "cast", "hurt", "source_falls", "fight"]
Trigger = Literal["use", "always", "hit", "struck", "round", "zero_hp", "met"]
Period = Literal["day", "round", "turn", "week", "ever"]


class _Effect(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True, tag_field="effect"):
    passive: ClassVar[bool] = False  # it is never played, only asked about while it lasts

    when: Annotated[Literal["now", "each_round", "at_end"], Meta(title="When")] = "now"
    on_save: Annotated[Literal["none", "half", "full", "only"], Meta(title="On a save")] = "none"
    chance: Annotated[Percent, Meta(title="Chance in 100")] = 100
    # For one that comes later, and is saved against then.
    save: Annotated[Word, Meta(title="Its own save")] = ""

    @property
    def lasts(self) -> bool:
        return self.passive or self.when != "now"


class Damage(_Effect, frozen=True, tag="damage"):
    """Damage"""

    dice: Annotated[Word, Meta(title="Dice", description="Or “hp” for the user's hit points")] = "1d6"
    type: Annotated[Word, Meta(title="Type")] = ""
    per_level: Annotated[bool, Meta(title="For each level")] = False
    faces: tuple[int, ...] = ()  # once it is rolled, for resistances that work on each die


class Heal(_Effect, frozen=True, tag="heal"):
    """Healing"""

    dice: Annotated[Word, Meta(title="Dice")] = "1d6"


class Impose(_Effect, frozen=True, tag="condition"):
    """A condition"""

    # The key of one that the book has. Any other words only name it.
    condition: Annotated[Word, Meta(title="Condition")] = ""
    name: Annotated[Word, Meta(title="Shown as")] = ""
    hidden: Annotated[bool, Meta(title="Hidden from players")] = False
    bars: Annotated[tuple[Faculty, ...], Meta(title="Cannot", max_length=7)] = ()
    ends: Annotated[tuple[Ending, ...], Meta(title="Ends on", max_length=5)] = ()
    stacks: Annotated[bool, Meta(title="Adds to others like it")] = False


class Modify(_Effect, frozen=True, tag="modifier"):
    """A bonus or penalty"""

    passive: ClassVar[bool] = True

    attack: Annotated[Small, Meta(title="Attack")] = 0
    damage: Annotated[Small, Meta(title="Damage")] = 0
    defence: Annotated[Annotated[int, Meta(ge=-999, le=999)], Meta(title="Defence")] = 0
    saves: Annotated[Small, Meta(title="Saves")] = 0
    morale: Annotated[Small, Meta(title="Morale")] = 0
    extra_damage: Annotated[Word, Meta(title="Extra damage dice")] = ""
    damage_times: Annotated[int, Meta(title="Damage times", ge=1, le=10)] = 1
    attacks_times: Annotated[int, Meta(title="Attacks times", ge=1, le=4)] = 1
    speed: Annotated[int, Meta(title="Speed, in 100", ge=0, le=1_000)] = 100
    move: Annotated[Whole, Meta(title="Moves at least, ft a round")] = 0
    infravision: Annotated[Whole, Meta(title="Infravision, ft")] = 0
    armour_class: Annotated[Small | None, Meta(title="AC at worst")] = None
    # Given to the bearer, as "flying" is, and to the bearer's blows, as "magic" is.
    grants: Annotated[Tags, Meta(title="Grants")] = ()
    blows: Annotated[Tags, Meta(title="Its blows count as")] = ()
    against: Annotated[Tags, Meta(title="Only against")] = ()


class Resist(_Effect, frozen=True, tag="resistance"):
    """An immunity, resistance or weakness"""

    passive: ClassVar[bool] = True

    to: Annotated[Tags, Meta(title="To", description="“harm” is all damage")] = ()
    unless: Annotated[Tags, Meta(title="Unless it is")] = ()
    how: Annotated[Literal["immune", "half", "less_a_die", "more_a_die", "double"], Meta(title="How")] = "immune"


class Cure(_Effect, frozen=True, tag="cure"):
    """A cure"""

    of: Annotated[Tags, Meta(title="Of")] = ()


class Kill(_Effect, frozen=True, tag="death"):
    """Death"""


class Envenom(_Effect, frozen=True, tag="poison"):
    """A lethal poison"""

    onset: Annotated[Word, Meta(title="Onset")] = ""
    modifier: Annotated[Small, Meta(title="Save modifier")] = 0
    swallowed: Annotated[bool, Meta(title="Swallowed")] = False


class Ruling(_Effect, frozen=True, tag="ruling"):
    """A ruling for the GM"""

    text: Annotated[str, Meta(title="What to rule on", description="Dice in [brackets] are rolled", max_length=400)] = (
        ""
    )


Effect = Damage | Heal | Impose | Modify | Resist | Cure | Kill | Envenom | Ruling
Effects = Annotated[tuple[Effect, ...], Meta(max_length=20)]


class Targets(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """For a hit, "one" is whoever was hit, or whoever struck."""

    who: Annotated[Literal["one", "self", "some", "none"], Meta(title="Affects")] = "one"
    most: Annotated[Word, Meta(title="At most this many")] = ""
    hit_dice: Annotated[Word, Meta(title="Hit Dice in all", description="Dice, or “level”")] = ""
    only: Annotated[Tags, Meta(title="Only")] = ()
    never: Annotated[Tags, Meta(title="Never")] = ()
    least_hd: Annotated[HitDice, Meta(title="At least HD")] = 0
    most_hd: Annotated[HitDice, Meta(title="At most HD")] = 0
    shape: Annotated[Literal["", "circle", "cone", "line", "square"], Meta(title="Shape")] = ""
    size: Annotated[Whole, Meta(title="Radius or length, ft")] = 0
    width: Annotated[Whole, Meta(title="Width, ft")] = 0
    range: Annotated[Whole, Meta(title="Range, ft")] = 0


class Power(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """Effects with one trigger: a use of a spell, or a power of a monster or an item."""

    name: Annotated[Word, Meta(title="Name")] = ""
    text: Annotated[str, Meta(title="Description", max_length=2_000)] = ""
    trigger: Annotated[Trigger, Meta(title="Happens")] = "use"
    targets: Targets = field(default_factory=Targets)
    save: Annotated[Word, Meta(title="Save")] = ""
    save_modifier: Annotated[Small, Meta(title="Save modifier")] = 0
    lone_save_modifier: Annotated[Small, Meta(title="More for a lone target")] = 0
    duration: Annotated[Word, Meta(title="Lasts")] = ""
    uses: Annotated[Whole, Meta(title="Uses")] = 0  # none is no limit
    per: Annotated[Period, Meta(title="Uses in a")] = "day"
    chance: Annotated[Percent, Meta(title="Chance in 100")] = 100
    ask: Annotated[bool, Meta(title="Ask the GM first")] = False
    # What immunities and cures know it by, such as "magic", "sleep" or "gaze".
    tags: Annotated[Tags, Meta(title="Counts as")] = ()
    # For a hit: the attack's name, or for being struck, what by. The least natural roll or margin will each do.
    attacks: Annotated[Tags, Meta(title="Only with")] = ()
    natural: Annotated[int, Meta(title="On a natural roll of at least", ge=0, le=20)] = 0
    margin: Annotated[int, Meta(title="On hitting by at least", ge=0, le=20)] = 0
    effects: Effects = ()


Powers = Annotated[tuple[Power, ...], Meta(max_length=30)]
