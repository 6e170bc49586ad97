from collections.abc import Set

from rules.effects.lasting import matches
from rules.effects.registry import Landing, effect_rule, happens
from rules.exploration.light import is_flame
from rules.grid.areas import has
from rules.health.conditions import lift
from rules.log import EVERYONE, GM_ONLY
from rules.maps.aiming import aimed_spot, check_spot
from rules.maps.blasts import aimed_blast
from rules.maps.map_spells import end
from rules.maps.spots import feet_between, standing
from rules.state.afflictions import Hazard
from rules.state.book import Book
from rules.state.creature import Creature
from rules.state.effects import Dispel
from rules.table.table import Table

CHANCE_A_LEVEL = 5
AROUND_FEET = 10
_CONTESTS = {
    "level": f", failing {CHANCE_A_LEVEL} times in 100 for each level that its maker is higher",
    "save": ", on a save against spells at +1 a level if it is magical",
    "none": "",
}


def _words(book: Book, effect: Dispel) -> str:
    return f"ends any {' or '.join(effect.of)}{_CONTESTS[effect.contest]}"


def _check(t: Table, hazard: Hazard, effect: Dispel, aimed: list[Creature]) -> None:
    check_spot(t, hazard, effect.feet, seen=hazard.spot is None)


def _yields(t: Table, hazard: Hazard, effect: Dispel, tags: Set[str], level: int, name: str) -> bool:
    if not matches(effect.of, tags):
        return False
    chance = 100 - CHANCE_A_LEVEL * max(0, level - hazard.level) * (effect.contest == "level")
    if not (works := happens(t, chance)):
        t.say(f"{name} withstands {hazard.true_name}.", rule=hazard.rule, to=GM_ONLY, working=[f"{chance} in 100"])
    return works


def _shakes_off(t: Table, hazard: Hazard, creature: Creature, secret: bool) -> bool:
    save = "spells" if "spells" in t.system.saves else "fear"
    threat = Hazard(hazard.name, save, hazard.level, hazard.rule, magical=True)
    check = t.system.save(t, creature, threat, secret=secret, own=False)
    text = f"{creature.title} {'throws off' if check.passed else 'cannot throw off'} the magic."
    t.say(text, rule=hazard.rule, about=creature, to=GM_ONLY if secret else EVERYONE, check=check)
    return check.passed


def _free(t: Table, hazard: Hazard, effect: Dispel, creature: Creature) -> None:
    for each in list(creature.conditions):
        if each in creature.conditions and _yields(t, hazard, effect, {each.key, *each.tags}, each.level, each.name):
            resists = effect.contest == "save" and "magic" in each.tags
            if not resists or _shakes_off(t, hazard, creature, each.hidden):
                lift(t, creature, each)
    for light in [each for each in t.game.crawl.lights if each.bearer == creature.id and not is_flame(each)]:
        tags = {"spell", "light", "lasting" if light.until is None else "passing"}
        if _yields(t, hazard, effect, tags, light.level, light.name):
            t.game.crawl.lights.remove(light)
            t.say(f"{creature.title}'s {light.name.lower()} goes out.", rule=hazard.rule)


@effect_rule(Dispel, _words, once=True, check=_check)
def dispel(t: Table, landing: Landing, effect: Dispel) -> None:
    """It reaches its targets, and the map's spells around them and around the chosen spot."""
    hazard, game = landing.hazard, t.game
    targets, spot = {key: game.creatures[key] for key in hazard.aimed}, aimed_spot(t, hazard)
    if outlined := aimed_blast(t, landing):
        spot = outlined[0], outlined[1].origin
    for creature in game.active() if spot and not outlined else ():
        if spot and (at := standing(game, creature.id)) and feet_between(*spot, at[1]) <= AROUND_FEET:
            targets[creature.id] = creature
    # A spell that ended beside a hidden creature would give that away.
    around = (standing(game, key) for key in hazard.aimed if not outlined)
    spots = [each for each in (spot, *around) if each]
    for spell in list(game.map_spells.values()):
        near = any(
            chart.id == spell.chart and (has(spell.area, cell) or feet_between(chart, cell, spell.cell) <= AROUND_FEET)
            for chart, cell in spots
        )
        if near and _yields(t, hazard, effect, set(spell.hazard.tags), spell.hazard.level, spell.hazard.true_name):
            end(t, spell)
    for creature in targets.values():
        with t.unseen_if(creature.hidden):
            _free(t, hazard, effect, creature)
