"""Laying a power's outline on the map, to find who is caught in it."""

from rules.effects.outlines import AREAS, CATCHERS, RULE, outline_of, shaped
from rules.effects.registry import Landing
from rules.grid.cells import distance
from rules.grid.outlines import Blast, Outline
from rules.maps.bodies import body
from rules.maps.charts import check_near
from rules.maps.sight import opaque_doors
from rules.maps.spots import feet_between, standing
from rules.refusal import Refusal
from rules.state.charts import Chart
from rules.state.creature import Creature
from rules.state.effects import Power
from rules.state.game import Game
from rules.table.table import Table


def blast_of(game: Game, chart: Chart, user: Creature, outline: Outline, aim: int) -> Blast:
    """A big creature's starts from the part of it that is nearest to the aim. Bars do not stop one."""
    start = min(body(game, chart, user), key=lambda cell: (distance(chart.shape, cell, aim), cell))
    shut = opaque_doors(game, chart)
    return Blast.aimed(
        outline, chart.shape, chart.feet, lambda cell, step: chart.ground.is_open(cell, step, shut), start, aim
    )


def aimed_blast(t: Table, landing: Landing) -> tuple[Chart, Blast] | None:
    """For an effect that is played once, if its power has an outline and was aimed at a cell."""
    user, aim, at = landing.target, landing.hazard.spot, standing(t.game, landing.target.id)
    if aim is None or not at or not landing.power:
        return None
    outline = outline_of(t.book, landing.power)
    return None if outline.shape in ("", "spot") else (at[0], blast_of(t.game, at[0], user, outline, aim))


def _may_catch(user: Creature, power: Power, outline: Outline, creature: Creature) -> bool:
    catches = power.targets.catches
    if catches != "all":
        return (creature.side == user.side) == (catches == "allies")
    return creature is not user or (bool(outline.range) and not outline.has_direction)


def _catch(t: Table, user: Creature, power: Power, aim: int, name: str) -> list[Creature]:
    """The nearest come first. Nothing that is refused depends on walls or on creatures, which may be unseen."""
    game, outline = t.game, outline_of(t.book, power)
    if not (at := standing(game, user.id)):
        raise Refusal(f"{user.title} is not on the shown map. Choose targets instead.", rule=RULE)
    chart = at[0]
    check_near(chart, [aim])
    if outline.shape == "spot":
        return []
    blast = blast_of(game, chart, user, outline, aim)
    if outline.has_direction and aim == blast.start:
        raise Refusal(f"Aim {name} away from {user.title}.", rule=RULE)
    is_in_range = not outline.range or feet_between(chart, blast.start, aim) <= max(outline.range, chart.feet)
    t.require(is_in_range, RULE, f"{name} reaches {t.system.distance(outline.range)}.")
    if outline.shape not in AREAS:
        return []
    t.rely_on_everyone()
    power = shaped(t.book, power)
    placed = (each for each in game.active() if standing(game, each.id) and _may_catch(user, power, outline, each))
    caught = [each for each in placed if any(map(blast.covers, body(game, chart, each)))]
    return sorted(caught, key=lambda each: distance(chart.shape, blast.origin, game.tokens[each.id].cell))


CATCHERS.append(_catch)
