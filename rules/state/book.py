from msgspec import Struct, field

from rules.options import OPTIONS
from rules.state.afflictions import ConditionKind
from rules.state.bx import CharacterClass, Spell
from rules.state.items import Ware
from rules.state.roll_under import Rulings


class Book(Struct, frozen=True, omit_defaults=True):
    """A campaign's own rulebook: its preset, the GM's changes to it, and the GM's additions."""

    preset: str
    changes: dict[str, str] = {}
    classes: dict[str, CharacterClass] = {}
    wares: dict[str, Ware] = {}
    spells: dict[str, Spell] = {}
    conditions: dict[str, ConditionKind] = {}
    # Deleted classes and spells. They leave the lists, but the graveyard and old steps may still name them.
    deleted: tuple[str, ...] = ()
    rulings: Rulings = field(default_factory=Rulings)

    def choice(self, option: str) -> str:
        return self.changes.get(option) or OPTIONS[option].presets[self.preset]

    def on(self, switch: str) -> bool:
        return self.choice(switch) == "on"

    @property
    def round_seconds(self) -> int:
        return int(self.choice("round"))
