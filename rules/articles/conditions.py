"""Conditions, and the states of the fallen."""

from collections.abc import Iterable

from rules.articles.article import Article, Heading, in_words, stated
from rules.effects.catalogue import condition_kinds
from rules.effects.describing import effect_words
from rules.effects.kinds.condition import ENDINGS
from rules.reference import rules_of
from rules.state.book import Book
from rules.state.effects import Effect, Ending, Faculty
from rules.visibility import View
from rules.visibility.rows import STATES, Mark, Row

_RULES = {
    "dying": "dying",
    STATES["bleeding"]: "bleeding-out",
    STATES["stabilised"]: "rescue",
    STATES["poisoned"]: "swallowed-poison",
    STATES["stable"]: "swallowed-poison",
    STATES["mortal"]: "mortal-wound",
    STATES["coma"]: "coma",
}


def condition_headings(view: View) -> list[Heading]:
    """Players read one of the GM's own while they see it on a creature."""
    seen = {mark.key for side in view.sides for row in side.rows for mark in row.marks}
    return [
        Heading("condition", key, each.name, each.text, "Condition")
        for key, each in condition_kinds(view.book).items()
        if view.gm or key in seen or key not in view.book.conditions
    ]


def _figures(book: Book, bars: Iterable[Faculty], ends: Iterable[Ending], effects: Iterable[Effect]) -> dict[str, str]:
    figures = {
        "Cannot": in_words(dict.fromkeys(bars)),
        "Effects": "; ".join(filter(None, (effect_words(book, each) for each in effects))),
        "Ends when": " or ".join(ENDINGS[each] for each in dict.fromkeys(ends)),
    }
    return stated(figures)


def condition_article(view: View, key: str) -> Article:
    kind = condition_kinds(view.book)[key]
    figures = _figures(view.book, kind.bars, kind.ends, kind.effects)
    return Article(kind="condition", name=kind.name, brief="Condition", text=kind.text, figures=figures)


def mark_article(view: View, row: Row, mark: Mark) -> Article:
    """A condition as one creature has it."""
    if mark.is_poison:
        return _from_rule(view.book, mark.name, "venom")
    kind = condition_kinds(view.book).get(mark.key)
    effects = mark.effects or (kind.effects if kind else ())
    figures = _figures(view.book, mark.bars, mark.ends, effects)
    return Article(
        kind="condition",
        name=mark.name,
        brief=f"On {row.name}",
        text=kind.text if kind else "",
        figures=figures | stated({"Time left": mark.left}),
        secret=mark.hidden,
    )


def state_article(view: View, row: Row) -> Article:
    return _from_rule(view.book, row.state.capitalize(), _RULES.get(row.state, ""))


def _from_rule(book: Book, name: str, slug: str) -> Article:
    rule = next((each for each in rules_of(book) if slug == each.slug or slug in each.stands_for), None)
    text = (rule.text if rule.in_force(book) else rule.otherwise) if rule else ""
    return Article(kind="condition", name=name, brief="Condition", text=text, rule=rule.slug if rule else "")
