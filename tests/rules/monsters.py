"""A table with one of the bestiary's monsters at it, whose id is "it"."""

from rules.combat.foes import AddMonsters
from rules.combat.powers import AnswerPower, SetPowers, UsePower
from rules.state.effects import Damage, Impose, Power
from rules.state.fight import PowerPrompt
from rules.state.items import Truth
from tests.rules.table import Scene

# Faces of a d20 that hit AC 9 or miss it for any monster, and are no natural 20.
HIT, MISS = 17, 1


def facing(key, hp=40, preset="classic", **stats):
    """The fighter has 100 HP, and the clock stands at 0."""
    s = Scene(preset)
    s.game.clock.now = 0
    return s.foe("it", like=key, hp=hp, **stats).set("fighter", hp=100, max_hp=100)


def added(key, dice):
    """As the GM adds it, so that what it has from the start is played. Gives the scene and its id."""
    s = Scene("classic").do(AddMonsters(monster=key), dice)
    return s, s.game.roster()[-1].id


def use(s, power, *targets, dice=()):
    return s.do(UsePower("it", power, list(targets)), dice)


def prompts(s):
    return [each for each in s.game.owed() if isinstance(each, PowerPrompt)]


def answer(s, *targets, dice=(), **fields):
    return s.do(AnswerPower(prompts(s)[0].token, list(targets), **fields), dice)


def marks(s, key):
    return [each.name for each in s[key].conditions]


def enchant(s):
    """The fighter's sword is magical, with no bonus."""
    s["fighter"].pack.items[0].truth = Truth()
    return s


def aim(s, *effects, tags=("magic", "spell"), dice=(), **fields):
    """The mage uses a made-up power on it."""
    s.do(SetPowers("mage", (Power(name="Test", tags=tags, effects=effects, **fields),)))
    return s.overrule(UsePower("mage", "test", ["it"]), dice)


def lost_to(s, kind, tags=("magic", "spell")):
    before = s["it"].hp
    return before - aim(s, Damage("10", kind), tags=tags)["it"].hp


def can_be(s, condition):
    return any(each.key == condition for each in aim(s, Impose(condition))["it"].conditions)
