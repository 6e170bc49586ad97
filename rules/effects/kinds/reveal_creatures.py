"""What can be found out about creatures, and the things that they carry."""

from rules.combat.foes import reveal
from rules.effects.kinds.reveal import sense
from rules.effects.registry import Landing
from rules.effects.targets import kinds_of
from rules.exploration.examining import holds_secret, tell_of_items
from rules.gear.values import held_by_party
from rules.grid.areas import cells_of, union
from rules.grid.rays import FARTHEST
from rules.maps.looking import remember
from rules.maps.sight import shut_doors
from rules.maps.spots import along, feet_between, heading, standing, way_to
from rules.state.charts import Chart
from rules.state.creature import Creature
from rules.table.table import Table
from rules.table.wording import listed

ALIGNMENTS = ("lawful", "neutral", "chaotic")
MINDLESS = {"undead", "construct"}
INFRAVISION_FEET = 60


def _near(t: Table, user: Creature, feet: int) -> list[Creature]:
    """Off the map, everyone at the table is near."""
    others = [each for each in t.game.active() if each is not user]
    if not (at := standing(t.game, user.id)):
        return others
    return [each for each in others if (there := standing(t.game, each.id)) and feet_between(*at, there[1]) <= feet]


def _magic_items(t: Table, landing: Landing, feet: int) -> bool:
    if found := [item for item in held_by_party(t.game) if holds_secret(item, "magic")]:
        tell_of_items(t, "magic", found)
    return bool(found)


@sense("magic", "magic", "No magic comes to light.", watch=_magic_items)
def _magic(t: Table, landing: Landing, feet: int) -> bool:
    glowing = [
        each.title
        for each in _near(t, landing.target, feet)
        if not each.hidden and ("enchanted" in kinds_of(t, each) or each.condition("magic"))
    ]
    if glowing:
        t.say(f"Aglow with magic: {listed(glowing)}.", rule=landing.hazard.rule)
    return _magic_items(t, landing, feet) or bool(glowing)


@sense("evil", "cursed things", "Nothing that the party carries shows as evil.")
def _evil(t: Table, landing: Landing, feet: int) -> bool:
    if found := [item.known_name for item in held_by_party(t.game) if item.truth and item.truth.cursed]:
        t.say(f"Aglow with evil: {listed(found)}.", rule=landing.hazard.rule, story=True)
    return bool(found)


@sense("alignment", "alignment")
def _alignment(t: Table, landing: Landing, feet: int) -> bool:
    told = False
    for creature in (t.game.creatures[key] for key in landing.hazard.aimed):
        for alignment in sorted(kinds_of(t, creature).intersection(ALIGNMENTS))[:1]:
            t.say(f"{creature.title} is {alignment}.", rule=landing.hazard.rule, about=creature)
            told = True
    return told


@sense("invisible", "the invisible", "Nothing invisible comes into view.", watch=True)
def _invisible(t: Table, landing: Landing, feet: int) -> bool:
    near = _near(t, landing.target, feet)
    if found := [
        each for each in near if each.hidden and (each.condition("invisibility") or "invisible" in kinds_of(t, each))
    ]:
        reveal(t, found)
    return bool(found)


@sense("enemies", "enemies", "No enemy is shown up.")
def _enemies(t: Table, landing: Landing, feet: int) -> bool:
    found = [each for each in _near(t, landing.target, feet) if each.side != landing.target.side]
    if hidden := [each for each in found if each.hidden]:
        reveal(t, hidden)
    if found:
        t.say(f"Shown as enemies: {listed(each.title for each in found)}.", rule=landing.hazard.rule)
    return bool(found)


def _thinkers(t: Table, user: Creature, feet: int) -> list[Creature]:
    return [each for each in _near(t, user, feet) if each.side != user.side and not MINDLESS & kinds_of(t, each)]


def _minds(t: Table, user: Creature, chart: Chart, cell: int, feet: int) -> list[int]:
    """The cells of living monsters in range, nearest first. Those that wait in a room are in its middle."""
    found = [at[1] for each in _thinkers(t, user, feet) if (at := standing(t.game, each.id))]
    bestiary = t.system.bestiary(t.game.library)
    for key, area in chart.rooms.items():
        bands = t.game.places[key].monsters if key in t.game.places else ()
        if area and any(
            band.monster in bestiary and MINDLESS.isdisjoint(bestiary[band.monster].tags) for band in bands
        ):
            floor = list(cells_of(area))
            found += [floor[len(floor) // 2]] * any(feet_between(chart, cell, each) <= feet for each in floor)
    return sorted(found, key=lambda each: feet_between(chart, cell, each))


@sense("thoughts", "living minds", "No strange mind is near.")
def _thoughts(t: Table, landing: Landing, feet: int) -> bool:
    user, where = landing.target, ""
    if at := standing(t.game, user.id):
        ways = dict.fromkeys(way_to(at[0].shape, at[1], cell) for cell in _minds(t, user, *at, feet))
        where = f"to the {listed(ways)}" * bool(ways)
    elif _thinkers(t, user, feet):
        where = "nearby"
    if where:
        t.say(f"{user.title} senses living minds {where}.", rule=landing.hazard.rule, about=user)
    return bool(where)


def look_from(t: Table, chart: Chart, cells: list[int]) -> None:
    """Put on the party's map what an eye in those cells would see."""
    reach, shut = min(FARTHEST, INFRAVISION_FEET / chart.feet), shut_doors(t.game, chart)
    remember(t, chart, union(*(chart.ground.view_from(cell, reach, shut) for cell in cells)))


@sense("eyes", "what a living creature sees")
def _eyes(t: Table, landing: Landing, feet: int) -> bool:
    user, way = landing.target, heading(landing.hazard.choice)
    if not (at := standing(t.game, user.id)):
        return False
    chart, cell = at
    minds = _minds(t, user, chart, cell, feet)
    ahead = [
        each for each in minds if not way or along(chart, way, each - cell) * chart.feet * 2 > feet_between(*at, each)
    ]
    look_from(t, chart, ahead[:1])
    text = "sees through other eyes, and the map shows where" if ahead else "finds no eyes to borrow"
    t.say(f"{user.title} {text}.", rule=landing.hazard.rule, about=user)
    return True
