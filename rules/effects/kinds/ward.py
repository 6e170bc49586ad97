from rules.combat.attacks import INTERCEPTS
from rules.effects.lasting import lasting, matches
from rules.effects.registry import passive_rule
from rules.effects.targets import kinds_of
from rules.log import EVERYONE, GM_ONLY
from rules.state.book import Book
from rules.state.creature import Creature
from rules.state.effects import Ward
from rules.table.system import Weapon
from rules.table.table import Table

RULE = "spell-effects"


def _words(book: Book, effect: Ward) -> str:
    who = f"{' or '.join(effect.against)} creatures" if effect.against else "all"
    but = f" but the {' or '.join(effect.unless)}" * bool(effect.unless)
    return f"out of melee with {who}{but}" if effect.mutual else f"keeps {who}{but} out of melee until it strikes one"


def _keeps_off(t: Table, effect: object, other: Creature) -> bool:
    if not isinstance(effect, Ward):
        return False
    kinds = kinds_of(t, other)
    return (not effect.against or matches(effect.against, kinds)) and not matches(effect.unless, kinds)


def _break(t: Table, attacker: Creature, target: Creature) -> None:
    """For all who share the casting. Nothing is said, as that would tell what kind of creature was struck."""
    for own in attacker.conditions:
        if broken := [effect for effect in own.effects if _keeps_off(t, effect, target)]:
            for condition in (each for creature in t.game.creatures.values() for each in creature.conditions):
                if condition is own or (
                    own.origin and (condition.source, condition.origin) == (own.source, own.origin)
                ):
                    condition.effects = tuple(effect for effect in condition.effects if effect not in broken)


def _intercept(t: Table, attacker: Creature, target: Creature, weapon: Weapon) -> bool:
    if weapon.missile or (attacker.is_plain and target.is_plain):
        return False
    theirs = (effect for effect, _ in lasting(t.book, target, Ward) if _keeps_off(t, effect, attacker))
    own = (effect for effect, _ in lasting(t.book, attacker, Ward) if effect.mutual and _keeps_off(t, effect, target))
    if any(theirs) or any(own):
        to = GM_ONLY if attacker.hidden else EVERYONE
        t.say(f"{attacker.title} cannot reach {target.title}.", kind="miss", rule=RULE, about=target, to=to)
        return True
    _break(t, attacker, target)
    return False


passive_rule(Ward, _words)
INTERCEPTS.append(_intercept)
