from rules.effects.kinds.condition import condition_from
from rules.effects.kinds.summon import other_side
from rules.effects.registry import Landing, effect_rule
from rules.health.conditions import impose, lift
from rules.maps.map_spells import end
from rules.state.afflictions import UNTIMED, Condition
from rules.state.creature import Creature
from rules.state.effects import Concentrate, Summon
from rules.table.table import Table


def _let_go(t: Table, user: Creature, held: Condition) -> None:
    casting = (user.id, held.origin)
    for spell in list(t.game.map_spells.values()):
        if (spell.hazard.source, spell.hazard.true_name) == casting:
            end(t, spell)
    for creature in list(t.game.creatures.values()):
        for condition in [each for each in creature.conditions if (each.source, each.origin) == casting]:
            if not any(isinstance(effect, Summon) and effect.rebels for effect in condition.effects):
                lift(t, creature, condition)
            elif creature.side == user.side and creature.is_active:
                creature.side = other_side(user)
                t.say(f"{creature.title} turns on its summoner.", rule="spell-effects", about=creature, story=True)


@effect_rule(Concentrate, lambda book, effect: "lasts while its user concentrates", once=True, end=_let_go)
def concentration(t: Table, landing: Landing, effect: Concentrate) -> None:
    hazard, user = landing.hazard, landing.target
    made = condition_from(t, hazard, "concentrating")
    made.tags = ("dismissible", *[UNTIMED] * (UNTIMED in hazard.tags))
    made.effects, made.hidden = (effect,), not user.is_character
    made.ends += () if effect.may_move else ("move",)
    impose(t, user, made, stacks=True)
