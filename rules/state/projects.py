from typing import Literal

from msgspec import Struct

ProjectKind = Literal["research", "copy", "brew", "scribe"]


class Project(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Downtime work: planned, then paid for and running."""

    id: str
    order: int
    creature: str
    kind: ProjectKind
    spell: str
    gold: int
    days: int
    ingredients: tuple[str, ...] = ()
    fixed_laboratory: bool = False
    ends: int | None = None
