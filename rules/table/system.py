"""The seam between the shared procedures and each game."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal, NamedTuple, Protocol

from msgspec import Struct

from rules.state.afflictions import Hazard
from rules.state.book import Book
from rules.state.bx import StatBlock
from rules.state.creature import Creature
from rules.state.effects import Power
from rules.state.encounters import Troop
from rules.state.fight import Stage
from rules.state.game import Game
from rules.state.hirelings import Trade
from rules.state.items import Ware
from rules.state.library import Library
from rules.state.roll_under import Foe
from rules.state.wilds import Habitat
from rules.table.command import Offer

if TYPE_CHECKING:
    from rules.table.table import Table

Feat = Literal["force", "pick", "disarm"]  # a door, a lock and a trap


class Modifier(NamedTuple):
    label: str
    value: int
    secret: bool = False


@dataclass(slots=True)
class Check:
    """A save or other test, with the working that players may read and the rest."""

    passed: bool
    working: list[str]
    secret: list[str] = field(default_factory=list)
    critical: bool = False


class Blow(Struct, omit_defaults=True):
    name: str
    damage: str
    item: str = ""
    penalty: int = 0
    best_of_two: bool = False
    ammunition: str = ""  # the item that is shot


class Weapon(Struct, omit_defaults=True):
    """One way to attack: a weapon swung or thrown, a pair of them, or a monster's routine."""

    key: str
    name: str
    blows: list[Blow]
    missile: bool = False
    slow: bool = False
    ware: str = ""
    spends: str = ""  # the ware that each shot uses up
    left: int | None = None
    hint: str = ""
    reaches: tuple[int, ...] = ()  # if not its ware's

    @property
    def stage(self) -> Stage:
        """Its phase in the base game's turn."""
        return "slow weapons" if self.slow else "missiles" if self.missile else "melee"


class BlowForecast(NamedTuple):
    """A blow's roll before it is made, as far as the reader may know it."""

    name: str
    dice: str
    modifiers: tuple[Modifier, ...]
    needs: str
    damage: str


class Chip(Struct, omit_defaults=True):
    """A circumstance that can be set on an attack."""

    key: str
    label: str
    choices: dict[int, str] = {}  # none for a tick box
    most: int = 0  # for a typed number
    missile: bool | None = None  # only for missiles, only for melee, or for both
    lasting: bool = False  # about the attacker, so it holds against any target
    once: bool = False  # the attack itself ends it


class Use(Struct, frozen=True):
    """One use of a spell or a power, and what has to be chosen for it."""

    name: str
    who: str
    asks: str = ""
    feet: int = 0
    dead: bool = False
    # How it is aimed on a map. See `rules.grid.outlines`.
    shape: str = ""
    size: int = 0
    width: int = 0
    range: int = 0
    catches: str = "all"

    @property
    def takes(self) -> str:
        """How many creatures are chosen for it: "one", "some" or none."""
        return self.who if self.who in ("one", "some") and self.asks != "weapon" else ""


class Casting(Struct):
    """A spell that a creature could cast now."""

    key: str
    name: str
    hint: str
    heals: bool = False
    cures_poison: bool = False
    uses: list[Use] = []

    @property
    def asking(self) -> Use | None:
        return next((each for each in self.uses if each.asks), None)

    @property
    def takes_targets(self) -> bool:
        return not self.uses or any(each.takes for each in self.uses)

    @property
    def takes_dead(self) -> bool:
        return any(each.dead for each in self.uses)

    @property
    def is_plain(self) -> bool:
        """It asks for nothing but living targets."""
        return len(self.uses) < 2 and not self.asking and not self.takes_dead


class BestiaryEntry(Struct):
    """An entry of a game's bestiary, or one of the GM's own."""

    name: str
    depth: int  # the dungeon level where it wanders; 0 if it does not
    appearing: str
    summary: str
    sheet: StatBlock | Foe
    tags: tuple[str, ...] = ()
    hit_points: tuple[int, ...] = ()
    own: bool = False


class Roaming(NamedTuple):
    """What a wilderness table gave."""

    title: str
    text: str
    troops: tuple[Troop, ...]
    working: list[str]


class Ask(Struct):
    """A roll of the game's own that a character owes."""

    id: str
    title: str
    text: str
    rule: str
    offers: list[Offer]
    rulings: list[Offer]


class Profile(Struct, kw_only=True):
    """What the shared procedures and screens need to know of a creature."""

    summary: str
    defence: str
    speed: int  # feet in a round
    overload: str = ""  # the load, where it allows no move at all
    hit_die: str = ""  # none for those who heal by no die
    aid: str = ""  # what first aid is rolled against
    morale: int | None = None
    xp: int = 0
    true_name: str = ""
    weapons: list[Weapon] = []
    spells: list[Casting] = []


class Leadership(NamedTuple):
    """How well a character hires and holds retainers."""

    score: str  # what it comes from, such as "CHA 13"
    most: int
    reaction: int
    loyalty: int
    leads_adventurers: bool = True


class System(Protocol):
    @property
    def coins(self) -> Mapping[str, int]:
        """Each coin's worth in copper, largest first."""

    @property
    def price_coin(self) -> str: ...

    @property
    def saves(self) -> Mapping[str, str]:
        """Labels by threat. Every game has "death" and "poison"."""

    @property
    def grid(self) -> str:
        """What its maps are drawn on unless the GM chooses: "square" or "hex"."""

    @property
    def push_cost(self) -> str:
        """What each 5 ft beyond a round's move costs a point of. Empty where there is no going further."""

    def push_on(self, t: "Table", mover: Creature, feet: int) -> None: ...

    def level(self, creature: Creature) -> int:
        """Or Hit Dice. At least 1."""

    def hit_dice(self, creature: Creature) -> float:
        """For powers that have a limit. 4+1 is 4.1, and 1−1 is 0.9."""

    def kinds(self, book: Book, creature: Creature) -> set[str]:
        """What powers know it by, such as "person", "undead" or "living"."""

    def profile(self, book: Book, creature: Creature) -> Profile: ...

    def weapons(self, book: Book, creature: Creature) -> list[Weapon]:
        """Those of its profile, without working out the rest."""

    def infravision(self, book: Book, creature: Creature) -> int:
        """In feet. Every command on a map asks, so it is apart from the profile."""

    def load_steps(self, book: Book, creature: Creature) -> list[int]:
        """The shares of the stash, in coins and rising, past which a character may slow. The last is their most."""

    def chips(self, book: Book) -> list[Chip]: ...

    def sheet(self, book: Book, creature: Creature) -> Struct:
        """The game's own part of a sheet. A character's holds no secret; a monster's is for the GM."""

    def deeds(self, book: Book, creature: Creature, fighting_now: bool) -> list[Offer]:
        """Things to do of the game's own, such as turning undead."""

    def asks(self, book: Book, creature: Creature) -> list[Ask]: ...

    def distance(self, feet: int) -> str: ...

    def save_needs(self, book: Book, creature: Creature, hazard: Hazard) -> str: ...

    def save_chance(self, book: Book, creature: Creature, hazard: Hazard) -> float: ...

    def save(self, t: "Table", creature: Creature, hazard: Hazard, *, secret: bool, own: bool) -> Check: ...

    def aid(self, t: "Table", helper: Creature) -> Check: ...

    def expect_dice(self, t: "Table", attacker: Creature, blow: Blow) -> None:
        """Ask for every real die that `strike` might roll, whatever the target."""

    def check_attacker(self, t: "Table", attacker: Creature, weapon: Weapon) -> None:
        """Refuse one who, by the game's own rules, can attack nobody with that."""

    def check_spell(self, t: "Table", caster: Creature, key: str) -> None:
        """Refuse a spell that the caster lacks, or has not the means for."""

    def strike(
        self, t: "Table", attacker: Creature, target: Creature, weapon: Weapon, blow: int, situation: dict[str, int]
    ) -> None: ...

    def forecast(
        self, t: "Table", attacker: Creature, target: Creature, weapon: Weapon, blow: int, situation: dict[str, int]
    ) -> BlowForecast:
        """What `strike` would roll. Only the GM is told of secret modifiers, or of the target's defence."""

    def cast(
        self,
        t: "Table",
        caster: Creature,
        key: str,
        targets: list[Creature],
        use: str = "",
        choice: str = "",
        aim: int | None = None,
    ) -> None: ...

    def release(
        self, t: "Table", user: Creature, key: str, targets: list[Creature], use: str = "", choice: str = ""
    ) -> None:
        """Set off a spell that a potion or a scroll holds."""

    def spell_called(self, book: Book, name: str, divine: bool) -> str:
        """The key of a spell that can be written down, or nothing. `divine` chooses between namesakes."""

    def scroll_spells(self, book: Book, reader: Creature) -> list[tuple[Offer, Casting]]:
        """What it could cast from scrolls that have been read. Each command still needs its targets."""

    def remedies(self, book: Book, helper: Creature, victim: Creature, poisoned: bool) -> list[Offer]:
        """Uses of the helper's potions and scrolls whose spell is known to heal, or to end a poison."""

    def tools(self, book: Book, creature: Creature) -> list[str]:
        """The wares that a character's trade needs."""

    def lose_spell(self, t: "Table", caster: Creature, spell: str) -> None: ...

    def may_use(self, book: Book, creature: Creature, ware: Ware) -> bool: ...

    def search(self, t: "Table", searcher: Creature, kind: str) -> Check | None:
        """One secret try for a kind of feature, or for an item's "magic" or "identity". None if they have no chance."""

    def feat_needs(self, book: Book, creature: Creature, feat: Feat) -> str:
        """The chance, in a word or two. Nothing if they have none."""

    def feat(self, t: "Table", creature: Creature, feat: Feat) -> Check: ...

    def trap_attack(self, t: "Table", target: Creature, bonus: int) -> Check | None:
        """A trap's roll to hit. None in a game where such a bonus means nothing."""

    def can_examine(self, book: Book, creature: Creature) -> bool:
        """Whether they have any chance to tell what an item is."""

    def understands(self, book: Book, creature: Creature, language: str, *, written: bool) -> bool: ...

    def bestiary(self, library: Library) -> Mapping[str, BestiaryEntry]:
        """The bestiary by key, and the GM's own monsters by id."""

    def roaming(self, t: "Table", habitat: Habitat, *, quarry: bool) -> Roaming:
        """A secret roll on a habitat's encounter table, or for `quarry`, among its animals."""

    def vetted(self, sheet: StatBlock | Foe) -> StatBlock | Foe:
        """A monster's sheet with its dice tidied, or a refusal if this game could not play it."""

    def camp(self, game: Game, gm: bool) -> Struct:
        """The game's own part of the camp screen."""

    def wake(self, t: "Table", creature: Creature) -> None:
        """What a night's sleep restores, hit points aside."""

    def leadership(self, creature: Creature) -> Leadership: ...

    def recruitable_classes(self, book: Book) -> dict[str, str]:
        """The kinds of adventurer who take service, by key."""

    def recruit(self, t: "Table", name: str, character_class: str) -> tuple[Creature, list[str]]:
        """An adventurer with their gear, or with no class, a commoner who owns nothing. And the dice that made them."""

    def soldier(self, trade: Trade, arms: list[Ware]) -> StatBlock | Foe: ...

    def temple_spell(self, book: Book, key: str) -> Power | None:
        """What it does in this campaign, if the campaign has it."""

    def instant_character(self, t: "Table", name: str) -> tuple[Creature, list[str]]:
        """A new character, and the dice that made them."""
