"""Setting a power off: its uses, its dice, and a hazard for each creature that it can affect."""

from msgspec.structs import replace

from rules.effects.deflection import deflected
from rules.effects.lasting import alignment_of
from rules.effects.registry import RULES, Landing, land, rolled
from rules.effects.targets import affected
from rules.health.hazards import expose
from rules.log import EVERYONE, GM_ONLY
from rules.state.afflictions import UNTIMED, Hazard
from rules.state.book import Book
from rules.state.clock import DAY, TURN
from rules.state.creature import Creature
from rules.state.effects import Effect, Impose, Power
from rules.table.durations import roll_duration
from rules.table.table import Table

RULE = "powers"
# By power: the period in which it was last used, and how often then.
Used = dict[str, tuple[int, int]]


def _period(book: Book, now: int, power: Power) -> int:
    seconds = {"round": book.round_seconds, "turn": TURN, "day": DAY, "week": 7 * DAY}.get(power.per)
    return now // seconds if seconds else 0


def uses_left(book: Book, now: int, power: Power, used: Used) -> int | None:
    """None where there is no limit."""
    if not power.uses:
        return None
    period, times = used.get(power.shares or power.name, (0, 0))
    return max(0, power.uses - times * (period == _period(book, now, power)))


def count_use(t: Table, power: Power, used: Used) -> None:
    if (left := uses_left(t.book, t.now, power, used)) is not None:
        used[power.shares or power.name] = (_period(t.book, t.now, power), power.uses - left + 1)


def cause(t: Table, user: Creature, name: str, *, shown_as: str = "", rule: str = RULE, level: int = 0) -> Hazard:
    """What `set_off` needs to know of who and what is behind a power. Players never hear a name `shown_as` another."""
    level = level or t.system.level(user)
    hazard = Hazard(shown_as or name, rule=rule, true_name=name, source=user.id, level=level, unknown=bool(shown_as))
    return replace(hazard, alignment=alignment_of(user))


def _with_a_condition(effects: tuple[Effect, ...], hazard: Hazard) -> tuple[Effect, ...]:
    """What lasts needs a condition to carry it. One that shows nothing keeps an unknown power's name hidden."""
    lasting = [effect for effect in effects if effect.lasts]
    if not lasting or any(isinstance(effect, Impose) and not effect.lasts for effect in effects):
        return effects
    on_save = "full" if any(effect.on_save in ("half", "full") for effect in lasting) else lasting[0].on_save
    return (*effects, Impose(name=hazard.true_name, hidden=hazard.unknown, on_save=on_save))


def _meant_for(t: Table, creature: Creature, user: Creature, power: Power, hazard: Hazard) -> Hazard:
    effects = tuple(each for each in hazard.effects if not each.most_hd or t.system.hit_dice(creature) <= each.most_hd)
    return replace(hazard, effects=effects, save="" if power.willing and creature.side == user.side else hazard.save)


def set_off(t: Table, user: Creature, power: Power, aimed: list[Creature], hazard: Hazard) -> None:
    """After the caller has announced it. `hazard` comes from `cause`, with any tags or choice of the caller's."""
    tags = tuple(dict.fromkeys((*hazard.tags, *power.tags)))
    modifier = power.save_modifier + power.lone_save_modifier * (len(aimed) == 1 and hazard.spot is None)
    hazard = replace(hazard, save=power.save, modifier=modifier, tags=tags, magical="magic" in tags)
    aimed = deflected(t, user, power, hazard, aimed)
    reached = affected(t, power.targets, hazard, aimed)
    effects = _with_a_condition(tuple(rolled(t, hazard, effect) for effect in power.effects), hazard)
    if power.duration:
        hazard.until = t.now + roll_duration(
            t, power.duration, level=hazard.level, secret=hazard.unknown or UNTIMED in tags
        )
    once = tuple(effect for effect in effects if RULES[type(effect)].once and not effect.lasts)
    each = replace(hazard, effects=tuple(effect for effect in effects if effect not in once))
    for creature in aimed:
        if not any(creature is other for other in reached):
            # Nobody would see a power that came by itself fail to.
            to = EVERYONE if power.trigger == "use" and not hazard.unknown else GM_ONLY
            t.say(f"{creature.title} is not affected by {hazard.name}.", rule=hazard.rule, about=creature, to=to)
        elif creature.is_dead:
            land(t, Landing(each, creature, user))
        elif each.effects:
            with t.unseen_if(creature.hidden and hazard.spot is not None):
                expose(t, creature, _meant_for(t, creature, user, power, each))
    land(t, Landing(replace(hazard, effects=once, aimed=tuple(each.id for each in reached)), user, user, power=power))
