"""What is typed as an order: "6 goblins", "2d4 hidden orcs", "wolves x3" or "3d6+1"."""

import re

from rules.combat.foes import AddMonsters
from rules.dice.line import is_roll
from rules.engine import system_of
from rules.party.talk import Say
from rules.visibility import View
from vtt.screen.find.results import Action, Result, best_first

_COUNT = r"(?P<count>\d*d\d+(?:[+-]\d+)?|\d+)"
_MUSTERS = (
    re.compile(rf"(?:add )?{_COUNT}(?: ?[x×])? (?P<name>.+)"),
    re.compile(rf"(?:add )?(?P<name>.+) [x×] ?{_COUNT}"),
    re.compile(r"add (?:an? )?(?P<name>.+)"),
)
_HIDDEN = re.compile(r"\bhidden\b")


def musters(view: View, words: str) -> list[Result]:
    said, hidden = _HIDDEN.subn("", words.casefold())
    found = next(filter(None, (each.fullmatch(" ".join(said.split())) for each in _MUSTERS)), None)
    if not found or not view.gm or not view.library:
        return []
    count = found.groupdict().get("count", "1")
    results = []
    for key, monster in system_of(view.book).bestiary(view.library.entries).items():
        openly = Action("Add", "table", command=AddMonsters(monster=key, count=count))
        unseen = Action("Hidden", "table", command=AddMonsters(monster=key, count=count, hidden=True), secret=True)
        # "Wolves" are normal wolves, before they are dire ones.
        name = monster.name.removeprefix("Normal ")
        results.append(Result("Action", name, (unseen,) if hidden else (openly, unseen), monster.summary))
    results.sort(key=lambda each: len(each.name))
    manner = ", hidden" if hidden else ""
    return [each._replace(name=f"Add {count} × {each.name}{manner}") for each in best_first(results, found["name"])]


def rolls(view: View, words: str) -> list[Result]:
    dice = re.sub(r"(?i)^roll ", "", words)
    if dice.startswith("/") or not is_roll(dice):
        return []
    openly = Action("Roll", command=Say(dice, audience="public"))
    unseen = Action("Me only" if view.gm else "GM and me", command=Say(dice, audience="gm"), secret=view.gm)
    return [Result("Action", f"Roll {dice} for everyone", (openly, unseen))]
