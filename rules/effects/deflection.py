"""Magic that is soaked up, or sent back, before it reaches its target."""

from rules.effects.lasting import lasting, matches
from rules.gear.enchantments import spend_charge
from rules.log import EVERYONE, GM_ONLY
from rules.state.afflictions import Hazard
from rules.state.creature import Creature
from rules.state.effects import Deflect, Power
from rules.table.table import Table


def _instead(t: Table, user: Creature, hazard: Hazard, target: Creature) -> list[Creature]:
    for effect, origin in lasting(t.book, target, Deflect):
        if matches(effect.of, {*hazard.tags}) and not (effect.back and target.side == user.side):
            if origin.item:
                spend_charge(t, origin.item)
            text = f"{hazard.name[:1].upper()}{hazard.name[1:]} {'rebounds from' if effect.back else 'fades at'}"
            to = GM_ONLY if origin.secret and not effect.back else EVERYONE
            t.say(f"{text} {target.title}.", rule=hazard.rule, about=target, to=to, secret=[origin.label])
            return [user] * effect.back
    return [target]


def deflected(t: Table, user: Creature, power: Power, hazard: Hazard, aimed: list[Creature]) -> list[Creature]:
    """Whom it reaches after all. A power that fills an area is aimed at nobody, so nothing turns it."""
    if power.targets.shape or hazard.spot is not None:
        return aimed
    return [each for target in aimed for each in _instead(t, user, hazard, target)]
