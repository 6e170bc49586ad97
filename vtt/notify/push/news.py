"""What a seat is told. It is made from that seat's own view and log, once as it happens and again as it is sent."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec import Struct

from rules.log import Entry
from rules.visibility import View
from rules.visibility.wanted import Wanted
from vtt.screen.frames import Change

URGENT = ("fall", "nudge", "save", "turn", "gm")
_BY_URGENCY = (*URGENT, "whisper", "post")
_MOST_LINES = 5
_LONGEST_LINE = 140


class News(Struct, frozen=True):
    """It holds no words, as they may be edited or overtaken while it waits."""

    kind: str  # one of `push_devices.KINDS`, or "test"
    key: str = ""  # of what is wanted, of the creature that fell, or of the line in the log


class Told(NamedTuple):
    kind: str
    words: str


def news_in(change: Change) -> Iterator[News]:
    before, after = change.before.view, change.after.view
    asked = set(map(_request, before.wanted))
    yield from (_news_of(each) for each in after.wanted if _request(each) not in asked)
    down = _fallen(before)
    yield from (News("fall", each) for each in _fallen(after) if each not in down)
    for entry in (each.entry for each in change.written):
        if entry.kind in ("whisper", "post") or (entry.kind == "nudge" and change.seat in entry.audience.seats):
            yield News(entry.kind, entry.id)


def still_true(news: Sequence[News], view: View, unread: Sequence[Entry]) -> list[Told]:
    """The most pressing comes first. A notice takes the place of the last, so it repeats all that is still wanted."""
    fallen, wanted = _fallen(view), {_news_of(each): each.words for each in view.wanted}
    falls = [Told("fall", fallen[each.key]) for each in news if each.kind == "fall" and each.key in fallen]
    lines = [Told(each.kind, _quoted(each)) for each in reversed(unread)]
    if not (falls or lines or wanted.keys() & set(news)):
        return []
    asked = [Told(each.kind, words) for each, words in wanted.items()]
    return sorted(dict.fromkeys([*falls, *asked, *lines]), key=lambda each: _BY_URGENCY.index(each.kind))


def summary(told: Sequence[Told]) -> str:
    shown = told if len(told) <= _MOST_LINES else told[: _MOST_LINES - 1]
    more = [f"And {len(told) - len(shown)} more"] if shown is not told else []
    return "\n".join([*(_shortened(each.words) for each in shown), *more])


def _news_of(wanted: Wanted) -> News:
    return News({"orders": "turn", "choice": "save"}.get(wanted.kind, wanted.kind), wanted.key)


def _request(wanted: Wanted) -> tuple[str, ...]:
    """The GM is wanted for several things in a round, which only their words tell apart."""
    return wanted.kind, wanted.key, wanted.words if wanted.kind == "gm" else ""


def _fallen(view: View) -> dict[str, str]:
    falls = (each for each in view.alerts if each.kind in ("fall", "death"))
    return {each.creature: each.title for each in falls if each.creature in view.owners}


def _quoted(entry: Entry) -> str:
    if entry.kind == "nudge":
        return "The table is waiting on you"
    return f"{entry.speaker}{' whispers' * (entry.kind == 'whisper')}: {entry.text or 'a picture'}"


def _shortened(words: str) -> str:
    line = " ".join(words.split())
    return line if len(line) <= _LONGEST_LINE else line[: _LONGEST_LINE - 1].rstrip() + "…"
