from rules.effects.registry import Landing, effect_rule
from rules.effects.triggers import FOLLOW_UPS
from rules.exploration.light import MOST_LIGHTS, RULE, kindle
from rules.gear.wares import ware_of
from rules.state.effects import Blaze
from rules.table.table import Table


@effect_rule(Blaze, lambda book, effect: f"lights {effect.radius} ft around until it is used again", once=True)
def blaze(t: Table, landing: Landing, effect: Blaze) -> None:
    bearer = landing.target
    able = [item for item in bearer.pack.items if item.true_name == landing.hazard.true_name]
    item = min(able, key=lambda item: not item.equipped, default=None)
    if item and item.lit:
        item.lit = False
        t.say(f"{bearer.title}'s {item.name.lower()} goes dark.", rule=RULE, about=bearer)
    elif item and len(t.game.crawl.lights) < MOST_LIGHTS:
        kindle(t, bearer, f"Shining {ware_of(t.book, item).name.lower()}"[:60], effect.radius, None)
        t.game.crawl.lights[-1].item, item.lit = item.id, True


def _keep_with_their_lights(t: Table) -> None:
    """An item goes dark when its light is put out, and the light goes when the item changes hands."""
    lit = {(each.id, item.id): item for each in t.game.creatures.values() for item in each.pack.items if item.lit}
    for light in [each for each in t.game.crawl.lights if each.item]:
        if not lit.pop((light.bearer, light.item), None):
            t.game.crawl.lights.remove(light)
    for item in lit.values():
        item.lit = False


FOLLOW_UPS.append(_keep_with_their_lights)
