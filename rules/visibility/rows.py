"""A creature's line in the roster."""

from msgspec import Struct

from rules.combat.declarations import declared
from rules.engine import system_of
from rules.health.dying import is_dying
from rules.looks.appearance import Looks, look_of, seeming
from rules.state.afflictions import UNTIMED, Condition
from rules.state.book import Book
from rules.state.creature import Creature
from rules.state.effects import Effect, Ending, Faculty
from rules.table.durations import span
from rules.table.system import Profile
from rules.visibility.tracks import Track, track

STATES = {
    "bleeding": "bleeding out",
    "stabilised": "stabilised",
    "poisoned": "poisoned",
    "stable": "stable",
    "mortal": "mortally wounded",
    "coma": "in a coma",
    "slain": "slain",
    "dead": "dead",
}


class Mark(Struct, omit_defaults=True):
    """A condition or a poison."""

    name: str
    id: str = ""
    left: str = ""
    hidden: bool = False
    is_poison: bool = False
    key: str = ""  # of its kind
    bars: tuple[Faculty, ...] = ()
    ends: tuple[Ending, ...] = ()
    effects: tuple[Effect, ...] = ()


class Row(Struct, kw_only=True, omit_defaults=True):
    id: str
    name: str
    side: str
    is_character: bool
    state: str = ""
    down: bool = False
    out: bool = False  # dead, fled or benched
    marks: list[Mark] = []
    portrait: str = ""
    emblem: str = ""
    # Players have the rest for characters only.
    summary: str = ""
    defence: str = ""
    hp: int | None = None
    max_hp: int | None = None
    track: Track | None = None
    declared: list[str] = []
    acted: bool = False
    hidden: bool = False
    true_name: str = ""
    seeming: str = ""  # the name that its look goes by


def profile(book: Book, creature: Creature) -> Profile:
    return system_of(book).profile(book, creature)


def state(book: Book, creature: Creature) -> str:
    if creature.fled:
        return "gone"
    if creature.fall:
        # Whether a monster is dying would tell its Hit Dice.
        dying = creature.is_character and is_dying(creature, system_of(book).level(creature))
        return "dying" if dying else STATES[creature.fall.kind]
    if creature.benched:
        return "sitting out"
    return "hurt" if not creature.is_character and creature.hp < creature.max_hp else ""


def _mark(book: Book, condition: Condition, gm: bool, open_book: bool, now: int) -> Mark:
    """Its effects are for the GM where a creature caused it, since they would tell that creature's figures."""
    return Mark(
        condition.name,
        condition.id * gm,
        _left(book, condition, now, gm) * open_book,
        condition.hidden,
        key=condition.key,
        bars=condition.bars,
        ends=condition.ends,
        effects=condition.effects if gm or (open_book and not condition.source) else (),
    )


def _left(book: Book, condition: Condition, now: int, gm: bool) -> str:
    return span(book, condition.until - now) if condition.until and (gm or UNTIMED not in condition.tags) else ""


def row(book: Book, looks: Looks, creature: Creature, figures: Profile, gm: bool, now: int) -> Row:
    open_book, look = gm or creature.is_character, look_of(looks, creature, figures.summary)
    marks = [_mark(book, each, gm, open_book, now) for each in creature.conditions if gm or not each.hidden]
    marks += [Mark("Poisoned", hidden=each.hidden, is_poison=True) for each in creature.venoms if gm or not each.hidden]
    line = Row(
        id=creature.id,
        name=creature.title,
        side=creature.side,
        is_character=creature.is_character,
        state=state(book, creature),
        down=creature.fall is not None and not creature.is_dead,
        out=not creature.is_active,
        marks=marks,
        portrait=look.picture,
        emblem=look.emblem,
    )
    if open_book:
        line.summary = figures.summary + ", retainer" * bool(creature.employer)
        line.defence, line.hp, line.max_hp = figures.defence, creature.hp, creature.max_hp
        line.track = track(book, creature, now)
        line.declared, line.acted = declared(creature.turn, figures), bool(creature.turn.action)
        if creature.readied:
            line.declared.append(f"ready: {creature.readied.trigger}")
    if gm:
        line.hidden, line.seeming = creature.hidden, seeming(creature)
        line.true_name = figures.true_name if figures.true_name != creature.name else ""
    return line
