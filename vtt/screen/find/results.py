"""What a search can find, and the order in which it is shown."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from rules.search_words import folded
from rules.table.command import Command
from rules.table.wording import stem

_WORD = re.compile(r"\w+")


class Action(NamedTuple):
    """It opens a screen, opens an article, or sends a command and then opens the screen, if it has one."""

    label: str
    screen: str = ""
    article: str = ""
    command: Command | None = None
    secret: bool = False


class Result(NamedTuple):
    """The first action is the one that Enter takes. `text` is searched, but not shown."""

    kind: str
    name: str
    actions: tuple[Action, ...]
    brief: str = ""
    text: str = ""


def _closeness(name: str, typed: list[str]) -> int | None:
    """0 for the whole name, in any order and number, and more for less of it."""
    words = _WORD.findall(folded(name))
    stems = [stem(word) for word in words]
    if sorted(stems) == sorted(map(stem, typed)):
        return 0
    if all(stem(each) in stems or any(word.startswith(each) for word in words) for each in typed):
        return 1 if words[0].startswith(typed[0]) or stems[0] == stem(typed[0]) else 2
    # "Fireball" is Fire Ball, and a hobgoblin is near to a goblin.
    is_near = "".join(words).startswith("".join(typed)) or any(each.endswith(stem("".join(typed))) for each in stems)
    return 3 if is_near else None


def _mentions(result: Result, typed: list[str]) -> bool:
    text = folded(f"{result.name} {result.kind} {result.brief} {result.text}")
    return all(word in text and re.search(rf"\b{word}", text) for word in (each.removesuffix("s") for each in typed))


def best_first(results: Iterable[Result], words: str) -> list[Result]:
    """Names come before mentions, and equals stay in the order given."""
    typed = _WORD.findall(folded(words))
    if not typed:
        return []
    named, mentioned = [], []
    for result in results:
        if (closeness := _closeness(result.name, typed)) is not None:
            named.append((closeness, result))
        # Enter must not send a command that was never named.
        elif not result.actions[0].command and _mentions(result, typed):
            mentioned.append(result)
    return [result for _, result in sorted(named, key=lambda pair: pair[0])] + mentioned
