"""A picture under a wilderness map's hexes."""

from math import sqrt
from typing import Annotated, ClassVar

from msgspec import Meta
from msgspec.structs import replace

from rules.grid.hexes import hex_centre, in_columns
from rules.refusal import Refusal
from rules.state.regions import Region, Underlay
from rules.table.command import Command, Id
from rules.table.table import Table
from rules.travel.lost import RULE
from rules.travel.marching import ARRIVING
from rules.travel.party_map import believed_land, region_underfoot
from rules.travel.regions import amend, region_named

Pixels = Annotated[float, Meta(ge=-100_000, le=100_000)]
Spacing = Annotated[float, Meta(ge=4, le=2_000)]
_PITCH = sqrt(3) / 2


def pixels_a_unit(region: Region, underlay: Underlay) -> tuple[float, float]:
    """Across and down. They differ where the picture's hexes are squashed."""
    if in_columns(region.layout):
        return underlay.across / _PITCH, underlay.down
    return underlay.across, underlay.down / _PITCH


def picture_box(region: Region, underlay: Underlay) -> tuple[float, float, float, float]:
    """Its left, top, width and height, in the units of `hex_centre`."""
    across, down = pixels_a_unit(region, underlay)
    left, top, _, _ = bounds(region)
    return left - underlay.left / across, top - underlay.top / down, underlay.width / across, underlay.height / down


def bounds(region: Region) -> tuple[float, float, float, float]:
    """The left, top, right and bottom of all its hexes, to their corners."""
    xs, ys = zip(*(hex_centre(region.layout, at) for at in region.corner_hexes()), strict=True)
    wide, high = (1 / sqrt(3), 0.5) if in_columns(region.layout) else (0.5, 1 / sqrt(3))
    return min(xs) - wide, min(ys) - high, max(xs) + wide, max(ys) + high


def _fitted(region: Region, underlay: Underlay) -> Underlay:
    left, top, right, bottom = bounds(region)
    across, down = underlay.width / (right - left), underlay.height / (bottom - top)
    across, down = (across * _PITCH, down) if in_columns(region.layout) else (across, down * _PITCH)
    across, down = (round(min(2_000, max(4, each)), 2) for each in (across, down))
    return replace(underlay, across=across, down=down, left=0, top=0)


def _uncovered(t: Table, region: Region, underlay: Underlay) -> Underlay:
    explored = t.game.explored.get(region.id)
    return replace(underlay, uncovered=tuple(sorted(explored.hexes)) if explored else ())


def _uncover_in_a_settlement(t: Table) -> None:
    """Elsewhere the party may be lost, which it would learn from a picture that came, or from one that did not."""
    region = region_underfoot(t.game)
    if region and region.underlay and region.underlay.shown and believed_land(t.game).is_settlement:
        amend(t, region, underlay=_uncovered(t, region, region.underlay))


ARRIVING.append(_uncover_in_a_settlement)


class SetUnderlay(Command):
    """Lay a stored picture under a wilderness map, with the hexes stretched to cover it."""

    in_api: ClassVar[bool] = False
    region: Id
    picture: Id
    width: int
    height: int

    def run(self, t: Table) -> None:
        region = region_named(t, self.region)
        amend(t, region, underlay=_fitted(region, Underlay(self.picture, self.width, self.height, 1, 1)))


class EditUnderlay(Command):
    """Line a wilderness map's hexes up with its picture, in pixels, or `fit` them to its edges, or `remove` it.

    Once it is `shown`, players get the parts of it that lie in the hexes on their own map.
    """

    region: Id
    across: Spacing | None = None
    down: Spacing | None = None
    left: Pixels | None = None
    top: Pixels | None = None
    shown: bool | None = None
    fit: bool = False
    remove: bool = False

    def run(self, t: Table) -> None:
        region = region_named(t, self.region)
        if not region.underlay:
            raise Refusal("That map has no picture.")
        underlay = _fitted(region, region.underlay) if self.fit else region.underlay
        underlay = replace(underlay, **self.given("across", "down", "left", "top", "shown"))
        if self.shown:
            is_lost = t.game.straying and region is region_underfoot(t.game)
            t.require(not is_lost, RULE, "The party is lost, and the picture would give that away.")
            underlay = _uncovered(t, region, underlay)
        amend(t, region, underlay=None if self.remove else underlay)
