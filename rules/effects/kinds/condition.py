from rules.effects.catalogue import new_condition
from rules.effects.registry import Landing, applies, effect_rule
from rules.effects.resistance import is_immune
from rules.health.conditions import impose
from rules.log import EVERYONE, GM_ONLY
from rules.state.book import Book
from rules.state.effects import Impose
from rules.table.table import Table

FACULTIES = {"be_seen": "be seen"}
ENDINGS = {
    "attack": "it attacks",
    "cast": "it casts",
    "hurt": "it is hurt",
    "source_falls": "the source falls",
    "fight": "the fight ends",
}


def _words(book: Book, effect: Impose) -> str:
    parts = [effect.name or new_condition(book, effect.condition).name]
    parts += [f"cannot {' or '.join(FACULTIES.get(each, each) for each in effect.bars)}"] * bool(effect.bars)
    parts += [f"until {' or '.join(ENDINGS[each] for each in effect.ends)}"] * bool(effect.ends)
    return ", ".join(filter(None, parts))


@effect_rule(Impose, _words)
def condition(t: Table, landing: Landing, effect: Impose) -> None:
    """The first of a hazard's conditions carries all of its lasting effects."""
    hazard, target = landing.hazard, landing.target
    made = new_condition(t.book, effect.condition)
    made.tags = tuple(dict.fromkeys((*made.tags, *hazard.tags)))
    if is_immune(t.book, target, set(made.tags)):
        to = GM_ONLY if hazard.unknown or landing.secret else EVERYONE
        t.say(f"{target.title} is not affected by {hazard.name}.", rule=hazard.rule, about=target, to=to)
        return
    named = effect.name or made.name
    made.name = named or hazard.true_name or hazard.name
    made.hidden = effect.hidden or landing.secret or (hazard.unknown and not named)
    made.bars, made.ends = (*made.bars, *effect.bars), (*made.ends, *effect.ends)
    made.until, made.source, made.level = hazard.until, hazard.source, hazard.level
    landed = [each for each in hazard.effects if applies(each, landing.saved)]
    if effect is next(each for each in landed if isinstance(each, Impose) and not each.lasts):
        made.effects += tuple(each for each in landed if each.lasts)
    impose(t, target, made, stacks=effect.stacks)
