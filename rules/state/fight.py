"""A fight's rounds, and the rolls and choices still owed."""

from typing import Literal

from msgspec import Struct

from rules.state.afflictions import Hazard
from rules.state.effects import Power

Phase = Literal["declare", "act", "turn-saves", "round-saves"]
Stage = Literal["move", "missiles", "spells", "melee", "slow weapons"]


class Fight(Struct, omit_defaults=True):
    """Holds nothing secret: its token reaches players, and changes when it is undone."""

    token: str
    began: int
    round: int = 0
    phase: Phase = "declare"
    order: list[list[str]] = []  # sides that share a list act together
    initiative: dict[str, int] = {}
    turn: int = 0
    stage: Stage | None = None
    surprised: list[str] = []
    had_declarations: bool = False
    low_ceiling: bool = False

    @property
    def acting(self) -> list[str]:
        return self.order[self.turn] if self.phase in ("act", "turn-saves") else []

    def still_to_act(self, side: str) -> bool:
        if self.phase == "declare":
            return side not in self.surprised
        first = self.turn if self.phase == "act" else self.turn + 1
        return any(side in sides for sides in self.order[first:])


class Morale(Struct, omit_defaults=True):
    """How a side of monsters is holding up. For the GM alone."""

    token: str = ""
    due: str = ""  # why a check is owed
    faced: list[str] = []
    passes: int = 0
    broken: bool = False


class Prompt(Struct, kw_only=True, omit_defaults=True):
    id: str
    token: str
    creature: str
    order: int


class SavePrompt(Prompt, tag="save", kw_only=True):
    hazard: Hazard
    tick: str = ""  # the ticking effect that called for it


class CleavePrompt(Prompt, tag="cleave", kw_only=True):
    weapon: str
    blow: int
    situation: dict[str, int]


class PowerPrompt(Prompt, tag="power", kw_only=True):
    """A power that waits for the GM's judgement. Players never learn of it."""

    power: Power
    item: str = ""
    targets: list[str] = []
    done: list[str] = []  # those whom it has been used on already


AnyPrompt = SavePrompt | CleavePrompt | PowerPrompt
