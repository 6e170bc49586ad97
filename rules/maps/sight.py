"""What the party sees of the shown map: whatever is lit, or within infravision, in someone's line of sight."""

from collections.abc import Iterable
from math import dist

from rules.combat.turns import is_conscious
from rules.effects.seeing import UNLIT
from rules.exploration.light import lights
from rules.exploration.whereabouts import party_on
from rules.grid.areas import Area, area_of, has, overlap, union, without
from rules.grid.cells import centre
from rules.grid.rays import FARTHEST
from rules.grid.sweeps import seen_from
from rules.maps.charts import board_of
from rules.maps.lamps import lamplight
from rules.maps.marks import is_shown
from rules.state.charts import Chart
from rules.state.creature import Creature
from rules.state.game import Game
from rules.table.system import System

# Up to this many are quicker one by one.
_FEW_LOOKS = 3


def unfound_doors(game: Game, chart: Chart) -> frozenset[int]:
    secret = ((border, door) for border, door in chart.doors.items() if door.kind == "secret")
    return frozenset(border for border, door in secret if not is_shown(game, chart, door.feature))


def shut_doors(game: Game, chart: Chart, opened: Iterable[int] | None = None) -> frozenset[int]:
    """As they are, or as they would be with only those `opened`."""
    opened = board_of(game, chart).open if opened is None else opened
    return frozenset(chart.doors).difference(opened) | unfound_doors(game, chart)


def opaque_doors(game: Game, chart: Chart) -> frozenset[int]:
    return frozenset(each for each in shut_doors(game, chart) if chart.doors[each].kind != "portcullis")


class Sight:
    def __init__(self, game: Game, chart: Chart, system: System) -> None:
        self.game, self.chart, self.system = game, chart, system
        self.opaque = opaque_doors(game, chart)
        self.lights = [(each.bearer, each.radius) for each in lights(game) if each.is_lit]
        self.lights = [each for each in self.lights if not game.creatures[each[0]].condition("darkness")]
        self.dark = [
            each for each in game.map_spells.values() if each.chart == chart.id and "darkness" in each.hazard.tags
        ]

    def _within(self, cell: int, feet: int) -> Area:
        return self.chart.ground.view_from(cell, min(FARTHEST, feet / self.chart.feet), self.opaque)

    def is_blocked(self, eye: int, cell: int) -> bool:
        """By a wall or a shut door. Lines are traced only as far as sight goes."""
        near = dist(centre(self.chart.shape, eye), centre(self.chart.shape, cell)) <= FARTHEST
        return near and not has(self._within(eye, FARTHEST * self.chart.feet), cell)

    def _infravision(self, creature: Creature) -> int:
        return self.system.infravision(self.game.book, creature)

    def _range(self, creature: Creature) -> int:
        if not creature.can("see"):
            only_dark = all(
                UNLIT in each.tags for each in creature.conditions if "see" in each.bars and not each.hidden
            )
            return self._infravision(creature) * only_dark
        if self.chart.lit:
            return FARTHEST * self.chart.feet
        own = [feet for bearer, feet in self.lights if bearer == creature.id]
        return max(self._infravision(creature), *own, 0)

    def _lit(self, creature: Creature, area: Area) -> Area:
        """Without what magic has darkened."""
        for spell in self.dark:
            if UNLIT not in spell.hazard.tags or not self._infravision(creature):
                area = without(area, spell.area)
        return area

    def _by_lamplight(self, creature: Creature, cells: list[int]) -> Area:
        """What the map's own lights show to someone on any of those cells."""
        chart = self.chart
        if chart.lit or not chart.lamps or not creature.can("see"):
            return {}
        if not (glow := lamplight(chart, cells, self.opaque)):
            return {}
        if len(cells) <= _FEW_LOOKS:
            in_line = union(*(self._within(cell, FARTHEST * chart.feet) for cell in cells))
        else:
            in_line = seen_from(chart.ground, cells, FARTHEST, self.opaque)
        return self._lit(creature, overlap(glow, in_line))

    def unaided(self, creature: Creature, cell: int) -> Area:
        """What someone sees by their own eyes and their own lights."""
        return self._lit(creature, self._within(cell, self._range(creature)))

    def along(self, creature: Creature, path: list[int]) -> Area:
        """What they see unaided, or by lamplight, from any cell of a walk."""
        feet = self._range(creature)
        if len(path) <= _FEW_LOOKS:
            own = union(*(self._within(cell, feet) for cell in path))
        else:
            own = seen_from(self.chart.ground, path, feet / self.chart.feet, self.opaque)
        return union(self._lit(creature, own), self._by_lamplight(creature, path))

    def of_the_party(self) -> Area:
        """Before the GM's brush."""
        game, chart, stood = self.game, self.chart, party_on(self.game, self.chart)
        awake = {key: cell for key, cell in stood.items() if is_conscious(game.creatures[key])}
        seen = [area_of(stood.values()), *(self.unaided(game.creatures[key], cell) for key, cell in awake.items())]
        seen += [self._by_lamplight(game.creatures[key], [cell]) for key, cell in awake.items()]
        for bearer, feet in () if chart.lit else self.lights:
            # A light in a fallen hand still shows the others what they can see from where they are.
            if bearer not in awake and (token := game.tokens.get(bearer)) and token.chart == chart.id:
                glow = self._lit(game.creatures[bearer], self._within(token.cell, feet))
                seen += [overlap(glow, self._within(eye, FARTHEST * chart.feet)) for eye in awake.values()]
        return union(*seen)

    def now(self) -> Area:
        board = board_of(self.game, self.chart)
        return overlap(union(without(self.of_the_party(), board.veiled), board.revealed), self.chart.floor)
