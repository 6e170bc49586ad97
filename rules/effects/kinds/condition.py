from rules.effects.catalogue import new_condition
from rules.effects.registry import Landing, applies, effect_rule
from rules.effects.resistance import is_immune
from rules.health.conditions import impose
from rules.log import EVERYONE, GM_ONLY
from rules.state.afflictions import Condition, Hazard
from rules.state.book import Book
from rules.state.creature import Creature
from rules.state.effects import Effect, Impose, Modify
from rules.table.durations import roll_duration
from rules.table.table import Table

FACULTIES = {"be_seen": "be seen"}
ENDINGS = {
    "attack": "it attacks",
    "cast": "it casts",
    "move": "it moves",
    "put_away": "its item is put away",
    "hurt": "it is hurt",
    "source_falls": "the source falls",
    "band_falls": "the last of the source's kind falls",
    "source_attacks": "the source attacks",
    "fight": "the fight ends",
}


def _words(book: Book, effect: Impose) -> str:
    parts = [effect.name or new_condition(book, effect.condition).name]
    parts += [f"cannot {' or '.join(FACULTIES.get(each, each) for each in effect.bars)}"] * bool(effect.bars)
    parts += [f"until {' or '.join(ENDINGS[each] for each in effect.ends)}"] * bool(effect.ends)
    parts += [f"for {effect.duration}"] * bool(effect.duration) + ["held by that attack"] * effect.holds
    return ", ".join(filter(None, parts))


def condition_from(t: Table, hazard: Hazard, words: str) -> Condition:
    """It lasts as long as the hazard does, and has its tags, for cures and dispelling."""
    made = new_condition(t.book, words)
    made.tags = tuple(dict.fromkeys((*made.tags, *hazard.tags)))
    made.until, made.source, made.level, made.origin = hazard.until, hazard.source, hazard.level, hazard.true_name
    return made


def carry(t: Table, landing: Landing, *effects: Effect, name: str = "", quietly: bool = False) -> None:
    """For a kind that makes its own condition. One with no `name` is the power's, and as secret as that is."""
    hazard, written = landing.hazard, len(t.entries)
    made = condition_from(t, hazard, "")
    made.name, made.hidden, made.effects = name or hazard.true_name, hazard.unknown and not name, effects
    earlier = next((each for each in landing.target.conditions if each.name == made.name), None)
    if earlier and (earlier.until, earlier.hidden) == (made.until, made.hidden):
        earlier.effects += tuple(each for each in effects if each not in earlier.effects)
        return
    impose(t, landing.target, made)
    if quietly:
        del t.entries[written:]


def _weapon(creature: Creature, choice: str) -> str:
    """The chosen one, or else the one last used. With neither, every blow counts."""
    wanted = choice.rpartition("/")[2] or creature.aim.weapon.partition(":")[0]
    return next((item.id for item in creature.pack.items if item.id == wanted), "")


@effect_rule(Impose, _words)
def condition(t: Table, landing: Landing, effect: Impose) -> None:
    """The first of a hazard's conditions carries all of its lasting effects."""
    hazard, target = landing.hazard, landing.target
    made = condition_from(t, hazard, effect.condition)
    if is_immune(t.book, target, set(made.tags)):
        to = GM_ONLY if hazard.unknown or landing.secret else EVERYONE
        t.say(f"{target.title} is not affected by {hazard.name}.", rule=hazard.rule, about=target, to=to)
        return
    named = effect.name or made.name
    made.name = named or hazard.true_name or hazard.name
    made.hidden = effect.hidden or landing.secret or (hazard.unknown and not named)
    made.bars, made.ends = (*made.bars, *effect.bars), (*made.ends, *effect.ends)
    made.weapon = _weapon(target, hazard.choice) if effect.on_weapon else ""
    if effect.duration:
        made.until = t.now + roll_duration(t, effect.duration, level=hazard.level, secret=hazard.unknown)
    landed = [each for each in hazard.effects if applies(each, landing.saved)]
    if effect is next(each for each in landed if isinstance(each, Impose) and not each.lasts):
        made.effects += tuple(each for each in landed if each.lasts)
    impose(t, target, made, stacks=effect.stacks)
    if effect.holds and hazard.choice and landing.source:
        grip = Condition(f"Holding {target.title}", hidden=True, effects=(Modify(loses=hazard.choice),))
        grip.source, grip.tied_to = target.id, target.conditions[-1].id
        impose(t, landing.source, grip, stacks=True)
