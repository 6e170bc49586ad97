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
# What ends a condition early: something its bearer does or suffers, what becomes of its source, or the fight ending.
Ending = Literal["attack", "cast", "put_away", "move", "hurt", "source_falls", "band_falls", "source_attacks", "fight"]
Trigger = Literal[
    "use", "always", "worn", "hit", "kills", "struck", "attacks", "round", "zero_hp", "arrives", "met", "called"
]
# What an effect needs named when its power is used. The answer is the hazard's `choice`.
Asks = Literal["", "door", "weapon", "item", "form", "spot", "way", "place", "words"]
Sought = Literal[
    "magic", "evil", "traps", "secret_doors", "treasure", "invisible", "enemies", "alignment", "thoughts", "object",
    "writing", "sight", "eyes", "afar",
]  # fmt: skip
Feet = Annotated[Whole, Meta(title="Range, ft")]
Period = Literal["day", "round", "turn", "week", "ever"]


class _Effect(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True, tag_field="effect"):
    passive: ClassVar[bool] = False  # it is never played, only asked about while it lasts

    when: Annotated[Literal["now", "each_round", "at_end"], Meta(title="When")] = "now"
    on_save: Annotated[Literal["none", "half", "full", "only"], Meta(title="On a save")] = "none"
    chance: Annotated[Percent, Meta(title="Chance in 100")] = 100
    # For one that comes later, and is saved against then.
    save: Annotated[Word, Meta(title="Its own save")] = ""
    most_hd: Annotated[HitDice, Meta(title="Only up to HD")] = 0

    @property
    def asks(self) -> Asks:
        return ""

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
    # For healing each round.
    after: Annotated[Whole, Meta(title="Starts this many rounds after a wound")] = 0
    unless: Annotated[Tags, Meta(title="Not damage from")] = ()


class Impose(_Effect, frozen=True, tag="condition"):
    """A condition"""

    # The key of one that the book has. Any other words only name it.
    condition: Annotated[Word, Meta(title="Condition")] = ""
    name: Annotated[Word, Meta(title="Shown as")] = ""
    hidden: Annotated[bool, Meta(title="Hidden from players")] = False
    bars: Annotated[tuple[Faculty, ...], Meta(title="Cannot", max_length=7)] = ()
    ends: Annotated[tuple[Ending, ...], Meta(title="Ends on", max_length=10)] = ()
    stacks: Annotated[bool, Meta(title="Adds to others like it")] = False
    holds: Annotated[bool, Meta(title="Keeps the attack that hit busy")] = False
    duration: Annotated[Word, Meta(title="Its own duration")] = ""
    on_weapon: Annotated[bool, Meta(title="On one weapon")] = False

    @property
    def asks(self) -> Asks:
        return "weapon" if self.on_weapon else ""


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
    no_armour: Annotated[bool, Meta(title="Armour and shield count for nothing")] = False
    strength: Annotated[Small, Meta(title="Strength")] = 0
    loses: Annotated[Word, Meta(title="Loses one attack called")] = ""
    hp_a_blow: Annotated[Whole, Meta(title="Loses an attack for each so many HP")] = 0
    attacks: Annotated[Tags, Meta(title="Only with the attacks")] = ()
    # Given to the bearer, as "flying" is, and to the bearer's blows, as "magic" is.
    grants: Annotated[Tags, Meta(title="Grants")] = ()
    blows: Annotated[Tags, Meta(title="Its blows count as")] = ()
    against: Annotated[Tags, Meta(title="Only against")] = ()
    unless: Annotated[Tags, Meta(title="Never against", description="Such as “own_alignment”")] = ()
    carries: Annotated[int, Meta(title="Carries, in coins", ge=0, le=100_000)] = 0


class Resist(_Effect, frozen=True, tag="resistance"):
    """An immunity, resistance or weakness"""

    passive: ClassVar[bool] = True

    to: Annotated[Tags, Meta(title="To", description="“harm” is all damage")] = ()
    unless: Annotated[Tags, Meta(title="Unless it is")] = ()
    how: Annotated[
        Literal["immune", "half", "tenth", "less_a_die", "more_a_die", "double", "fatal"], Meta(title="How")
    ] = "immune"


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


class Drain(_Effect, frozen=True, tag="drain"):
    """A drain of levels or strength"""

    what: Annotated[Literal["level", "strength"], Meta(title="Drains")] = "level"
    amount: Annotated[int, Meta(title="How much", ge=1, le=20)] = 1
    xp: Annotated[Literal["halfway", "lowest"], Meta(title="XP left, in the new level")] = "halfway"


class Surprise(_Effect, frozen=True, tag="surprise"):
    """Surprise and initiative"""

    passive: ClassVar[bool] = True

    surprises: Annotated[int, Meta(title="Surprises, in 6", ge=0, le=6)] = 0
    surprised_on: Annotated[int, Meta(title="Is surprised, in 6", ge=0, le=6)] = 0
    initiative: Annotated[Small, Meta(title="Initiative")] = 0
    acts: Annotated[Literal["", "first", "last"], Meta(title="Always acts")] = ""


class Rise(_Effect, frozen=True, tag="rise"):
    """Getting up again, when the power's duration is over"""

    hp: Annotated[int, Meta(title="With HP", ge=1, le=999)] = 1


class Escape(_Effect, frozen=True, tag="escape"):
    """Leaving the fight"""


class Divide(_Effect, frozen=True, tag="divide"):
    """Splitting into smaller monsters"""

    count: Annotated[Word, Meta(title="How many split off")] = "1"
    hit_dice: Annotated[int, Meta(title="Their Hit Dice", ge=1, le=20)] = 2
    damage: Annotated[Word, Meta(title="Their damage")] = "1d6"
    shrinks: Annotated[bool, Meta(title="What is left is one of them too")] = False


class RandomSpells(_Effect, frozen=True, tag="spells"):
    """Random spells, to cast once each"""

    first: Annotated[int, Meta(title="Of level 1", ge=0, le=6)] = 1
    second: Annotated[int, Meta(title="Of level 2", ge=0, le=6)] = 0
    third: Annotated[int, Meta(title="Of level 3", ge=0, le=6)] = 0


class Ruling(_Effect, frozen=True, tag="ruling"):
    """A ruling for the GM"""

    text: Annotated[str, Meta(title="What to rule on", description="Dice in [brackets] are rolled", max_length=400)] = (
        ""
    )


class CastSpell(_Effect, frozen=True, tag="spell"):
    """A spell"""

    spell: Annotated[Word, Meta(title="Spell")] = ""
    level: Annotated[int, Meta(title="At level", description="0 is the user's own", ge=0, le=99)] = 0
    use: Annotated[Word, Meta(title="Which use")] = ""


class Missiles(Damage, frozen=True, tag="missiles"):
    """Missiles that grow in number"""

    more: Annotated[int, Meta(title="More missiles", ge=0, le=10)] = 2
    every: Annotated[int, Meta(title="For every so many levels", ge=1, le=20)] = 5


class Shine(_Effect, frozen=True, tag="light"):
    """Light"""

    radius: Annotated[int, Meta(title="Radius, ft", ge=1, le=300)] = 15


class Detect(_Effect, frozen=True, tag="reveal"):
    """Finding something out"""

    what: Annotated[Sought, Meta(title="Reveals")] = "magic"
    feet: Feet = 0
    feet_a_level: Annotated[Whole, Meta(title="More for each level, ft")] = 0

    @property
    def asks(self) -> Asks:
        asked: dict[Sought, Asks] = {"object": "words", "sight": "spot", "afar": "spot", "eyes": "way"}
        return asked.get(self.what, "")


class WorkDoor(_Effect, frozen=True, tag="door"):
    """Opening or holding a door"""

    how: Annotated[Literal["open", "hold", "lock"], Meta(title="How")] = "open"
    feet: Feet = 10

    @property
    def asks(self) -> Asks:
        return "door"


class Dispel(_Effect, frozen=True, tag="dispel"):
    """Dispelling"""

    of: Annotated[Tags, Meta(title="Of")] = ("spell",)
    contest: Annotated[Literal["level", "save", "none"], Meta(title="Decided by")] = "level"
    feet: Annotated[Whole, Meta(title="Range to a spot on the map, ft")] = 120

    @property
    def asks(self) -> Asks:
        return "spot" if self.feet else ""


class Summon(_Effect, frozen=True, tag="summon"):
    """A summoning"""

    monster: Annotated[Word, Meta(title="Monster")] = ""
    count: Annotated[Word, Meta(title="How many", description="Dice, or “level” for a Hit Die a level")] = "1"
    hostile: Annotated[bool, Meta(title="Hostile to the summoner")] = False
    rebels: Annotated[bool, Meta(title="Turns if concentration fails")] = False
    with_powers: Annotated[Percent, Meta(title="Has its powers, in 100")] = 100


class Banish(_Effect, frozen=True, tag="banish"):
    """Banishment"""


class Raise(_Effect, frozen=True, tag="raise"):
    """Raising the dead"""

    days: Annotated[Whole, Meta(title="Dead at most, days a level")] = 0
    above_level: Annotated[Whole, Meta(title="Counting levels above")] = 0
    rounds: Annotated[Whole, Meta(title="Dead at most, rounds")] = 0
    cause: Annotated[Word, Meta(title="Only if killed by")] = ""
    weak_for: Annotated[Word, Meta(title="Weak for")] = ""


class Polymorph(_Effect, frozen=True, tag="polymorph"):
    """A change of form"""

    form: Annotated[Word, Meta(title="Into", description="A monster. With none, the user chooses")] = ""
    whole: Annotated[bool, Meta(title="Mind and powers too")] = False

    @property
    def asks(self) -> Asks:
        return "" if self.form else "form"


class Ward(_Effect, frozen=True, tag="ward"):
    """Keeping foes out of melee"""

    passive: ClassVar[bool] = True

    against: Annotated[Tags, Meta(title="Only against")] = ()
    unless: Annotated[Tags, Meta(title="Never against")] = ()
    mutual: Annotated[bool, Meta(title="The bearer cannot reach them either")] = False


class Images(_Effect, frozen=True, tag="images"):
    """Images that draw off attacks"""

    dice: Annotated[Word, Meta(title="How many")] = "1d4"


class Confuse(_Effect, frozen=True, tag="confusion"):
    """A round of confusion"""

    saves_above: Annotated[HitDice, Meta(title="Saved against above HD")] = 2


class SaveAgain(_Effect, frozen=True, tag="save_again"):
    """Later saves to end it, by INT"""

    passive: ClassVar[bool] = True

    due: int = 0  # on the game clock, once it has landed


class Provide(_Effect, frozen=True, tag="provide"):
    """Making gear"""

    ware: Annotated[Word, Meta(title="Makes")] = "ration"
    count: Annotated[int, Meta(title="How many", ge=1, le=999)] = 1
    above_level: Annotated[Whole, Meta(title="For each level above")] = 0
    out_of: Annotated[Word, Meta(title="Or one out of each")] = ""


class Spring(_Effect, frozen=True, tag="spring"):
    """Giving water"""


class Teleport(_Effect, frozen=True, tag="teleport"):
    """Teleporting"""

    feet: Annotated[Whole, Meta(title="Up to, ft", description="0 is to a known place")] = 0
    safe: Annotated[Percent, Meta(title="Safe, in 100")] = 100
    deadly: Annotated[int, Meta(title="Deadly, in 100", ge=0, le=100)] = 0

    @property
    def asks(self) -> Asks:
        return "spot" if self.feet else "place"


class FillArea(_Effect, frozen=True, tag="area"):
    """Staying on the map, for whoever comes in"""

    radius: Annotated[int, Meta(title="Radius, ft", ge=1, le=300)] = 15
    feet: Feet = 120
    duration: Annotated[Word, Meta(title="Stays for", description="If not as long as the power lasts")] = ""

    @property
    def asks(self) -> Asks:
        return "spot"


class Wall(_Effect, frozen=True, tag="wall"):
    """A wall"""

    length: Annotated[int, Meta(title="Length, ft", ge=5, le=300)] = 50
    feet: Feet = 60

    @property
    def asks(self) -> Asks:
        return "spot"


class Tunnel(_Effect, frozen=True, tag="tunnel"):
    """A passage through stone"""

    depth: Annotated[int, Meta(title="Depth, ft", ge=1, le=100)] = 10
    feet: Feet = 30

    @property
    def asks(self) -> Asks:
        return "way"


class Concentrate(_Effect, frozen=True, tag="concentration"):
    """Lasting while the user concentrates"""

    may_move: Annotated[bool, Meta(title="The user may move")] = False


class Corrode(_Effect, frozen=True, tag="rust"):
    """Rust"""

    # Where there is no metal armour, a shield goes, and then a weapon. "weapon" is the one that has just struck.
    # Acid eats "leather" or "any_armour", and leaves magic alone.
    what: Annotated[Literal["armour", "weapon", "leather", "any_armour"], Meta(title="Rusts")] = "armour"


class Cancel(_Effect, frozen=True, tag="cancel"):
    """Draining an item's magic"""

    @property
    def asks(self) -> Asks:
        return "item"


class Hurl(_Effect, frozen=True, tag="returning"):
    """A weapon that is thrown and comes back"""

    passive: ClassVar[bool] = True

    feet: Feet = 60
    by: Annotated[Tags, Meta(title="Only by")] = ()


_OfMonsters = Drain | Surprise | Rise | Escape | Divide | RandomSpells


class Might(_Effect, frozen=True, tag="might"):
    """A set strength, skill or damage"""

    passive: ClassVar[bool] = True

    strength: Annotated[int, Meta(title="STR is", ge=0, le=18)] = 0
    thac0: Annotated[int, Meta(title="THAC0 at worst", ge=0, le=20)] = 0
    damage: Annotated[Word, Meta(title="A weapon's dice are")] = ""
    ware: Annotated[Word, Meta(title="Which weapon's", description="Such as “staff”")] = ""
    trained: Annotated[bool, Meta(title="Any class may fight with this item")] = False


class Heroism(_Effect, frozen=True, tag="heroism"):
    """Levels lent to a warrior"""

    hit_points: int = 0  # that it lent, once it has landed


class Deflect(_Effect, frozen=True, tag="deflect"):
    """Soaking up or turning magic"""

    passive: ClassVar[bool] = True

    of: Annotated[Tags, Meta(title="Of")] = ("spell",)
    back: Annotated[bool, Meta(title="Sends it back")] = False


class Realign(_Effect, frozen=True, tag="alignment"):
    """A change of alignment"""


class StoreSpells(_Effect, frozen=True, tag="store_spells"):
    """Random spells stored in an item"""

    dice: Annotated[Word, Meta(title="How many")] = "1d6"
    divine: Annotated[int, Meta(title="Divine, in 100", ge=0, le=100)] = 20


_OfItems = Might | Heroism | Deflect | Realign | StoreSpells


class Blaze(_Effect, frozen=True, tag="blaze"):
    """Lighting an item, or putting it out"""

    radius: Annotated[int, Meta(title="Radius, ft", ge=1, le=300)] = 30


_OnItems = Blaze | Corrode | Cancel | Hurl
_OnCreatures = Missiles | Banish | Raise | Polymorph | Ward | Images | Confuse | SaveAgain | Teleport
_OnTheWorld = Shine | Detect | WorkDoor | Dispel | Summon | Provide | Spring | FillArea | Wall | Tunnel
Effect = (
    Damage
    | Heal
    | Impose
    | Modify
    | Resist
    | Cure
    | Kill
    | Envenom
    | Ruling
    | CastSpell
    | Concentrate
    | _OnCreatures
    | _OnTheWorld
    | _OnItems
    | _OfItems
    | _OfMonsters
)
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
    lone_hd: Annotated[HitDice, Meta(title="Or one alone of up to HD")] = 0
    with_user: Annotated[bool, Meta(title="And the caster")] = False
    below_half: Annotated[bool, Meta(title="Only under half HP")] = False
    once_a_day: Annotated[bool, Meta(title="Each only once a day")] = False
    shape: Annotated[Literal["", "circle", "cone", "line", "square"], Meta(title="Shape")] = ""
    size: Annotated[Whole, Meta(title="Radius or length, ft")] = 0
    width: Annotated[Whole, Meta(title="Width, ft")] = 0
    range: Annotated[Whole, Meta(title="Range, ft")] = 0
    catches: Annotated[Literal["all", "allies", "foes"], Meta(title="On a map, catches")] = "all"

    @property
    def wants_dead(self) -> bool:
        return any("dead" in each.split() for each in self.only)


class Power(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """Effects with one trigger: a use of a spell, or a power of a monster or an item."""

    name: Annotated[Word, Meta(title="Name")] = ""
    text: Annotated[str, Meta(title="Description", max_length=2_000)] = ""
    looks: Annotated[Word, Meta(title="What is seen of an unknown item's", description="Such as “a grey ray”")] = ""
    trigger: Annotated[Trigger, Meta(title="Happens")] = "use"
    targets: Targets = field(default_factory=Targets)
    save: Annotated[Word, Meta(title="Save")] = ""
    save_modifier: Annotated[Small, Meta(title="Save modifier")] = 0
    lone_save_modifier: Annotated[Small, Meta(title="More for a lone target")] = 0
    willing: Annotated[bool, Meta(title="Allies do not save")] = False
    duration: Annotated[Word, Meta(title="Lasts")] = ""
    uses: Annotated[Whole, Meta(title="Uses")] = 0  # none is no limit
    per: Annotated[Period, Meta(title="Uses in a")] = "day"
    shares: Annotated[Word, Meta(title="Shares the uses of")] = ""
    free: Annotated[bool, Meta(title="Takes no action")] = False
    band: Annotated[bool, Meta(title="Once for all of its kind")] = False
    chance: Annotated[Percent, Meta(title="Chance in 100")] = 100
    while_lit: Annotated[bool, Meta(title="Only while its item is lit")] = False
    ask: Annotated[bool, Meta(title="Ask the GM first")] = False
    # What immunities and cures know it by, such as "magic", "sleep" or "gaze".
    tags: Annotated[Tags, Meta(title="Counts as")] = ()
    # For a hit: the attack's name, or for being struck, what by. The least natural roll or margin will each do.
    attacks: Annotated[Tags, Meta(title="Only with")] = ()
    unless: Annotated[Tags, Meta(title="Not with")] = ()
    hits: Annotated[int, Meta(title="Needs this many hits on one target", ge=1, le=12)] = 1
    natural: Annotated[int, Meta(title="On a natural roll of at least", ge=0, le=20)] = 0
    margin: Annotated[int, Meta(title="On hitting by at least", ge=0, le=20)] = 0
    effects: Effects = ()
    # Where a stat block lists it as a way to attack, as "breath" is: the `weapon` that an attack knows it by.
    weapon: Word = ""


Powers = Annotated[tuple[Power, ...], Meta(max_length=30)]
