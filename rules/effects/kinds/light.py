from rules.effects.kinds.condition import carry
from rules.effects.registry import Landing, effect_rule
from rules.exploration.light import MOST_LIGHTS, kindle
from rules.state.effects import Shine
from rules.table.table import Table


@effect_rule(Shine, lambda book, effect: f"light for {effect.radius} ft around")
def light(t: Table, landing: Landing, effect: Shine) -> None:
    """Only the party's lights show the map. One that would fall on a monster stays with whoever made it."""
    hazard = landing.hazard
    bearer = next((each for each in (landing.target, landing.source) if each and each.is_character), None)
    if not bearer or len(t.game.crawl.lights) >= MOST_LIGHTS:
        carry(t, landing, name="Glowing")
        return
    name = "Strange light" if hazard.unknown else hazard.name if hazard.until is None else "Light spell"
    kindle(t, bearer, name, effect.radius, None if hazard.until is None else hazard.until - t.now)
    t.game.crawl.lights[-1].level = hazard.level * (not hazard.unknown)
