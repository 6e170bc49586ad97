from argparse import ArgumentParser
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from rules.options import OPTIONS, PRESETS
from rules.reference import Rule, all_rules
from rules.state.book import Book
from vtt.management.base import PlainCommand


class Command(PlainCommand):
    help = "Print the rules and rulings as Markdown."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--preset", choices=PRESETS, help="only the rules that this preset plays")

    def handle(self, *args: Any, preset: str | None, **options: Any) -> None:
        self.stdout.write("\n\n".join(_page(preset)))


def _presets() -> str:
    rows = [["Option", *(f"`{preset}`" for preset in PRESETS)], ["---"] * (len(PRESETS) + 1)]
    for option in OPTIONS.values():
        in_game = {preset: Book(preset).choice("game") in option.games for preset in PRESETS}
        rows.append([option.label, *(option.choices[option.presets[each]] * in_game[each] for each in PRESETS)])
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def _played_under(rule: Rule) -> list[str]:
    return [
        book.preset for book in map(Book, PRESETS) if rule.game in ("", book.choice("game")) and rule.in_force(book)
    ]


def _page(preset: str | None) -> Iterator[str]:
    yield "# Rules and rulings"
    yield (
        "`rushlight rules` writes this page from `rules/reference.toml`, which the table's Rules screen reads too.\n"
        "A *ruling* is Rushlight's reading where a rule text is silent or unclear. The GM can overrule anything."
    )
    if not preset:
        yield from ("## Presets", "A preset fills in every option, and the GM may then change any of them.", _presets())
    rules = [rule for rule in all_rules().values() if not preset or preset in _played_under(rule)]
    groups = list(dict.fromkeys(rule.group for rule in rules))
    for group, members in groupby(sorted(rules, key=lambda rule: groups.index(rule.group)), lambda rule: rule.group):
        yield f"## {group}"
        for rule in members:
            presets = _played_under(rule)
            where = "every preset" if len(presets) == len(PRESETS) else ", ".join(f"`{each}`" for each in presets)
            yield from (f"### {rule.title}", f"`{rule.slug}`, under {where or 'no preset'}.", rule.text)
            if rule.in_three_d6:
                yield f"In the 3d6 game: {rule.in_three_d6}"
            rulings = rule.rulings + (rule.bx_rulings if preset != "three-d6" else ())
            if rulings:
                yield "\n".join(f"- *Ruling.* {each}" for each in rulings)
            if rule.otherwise and not preset:
                yield f"Where it is not in force: {rule.otherwise}"
