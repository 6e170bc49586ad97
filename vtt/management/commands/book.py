import json
from argparse import ArgumentParser
from collections import Counter
from collections.abc import Iterator
from typing import Any

from rules.articles.printed import printed_entries
from rules.effects.describing import Played
from vtt.management.base import PlainCommand

_TITLES = {"spell": "Spells", "monster": "Monsters", "item": "Magic items"}
_PLAYED: tuple[Played, ...] = ("all", "part", "none")


class Command(PlainCommand):
    help = "Count the spells, monsters and magic items by how much of each is played, or list them."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--json", action="store_true", dest="as_json", help="print one object a line for each")

    def handle(self, *args: Any, as_json: bool, **options: Any) -> None:
        lines = (json.dumps(each, ensure_ascii=False) for each in printed_entries()) if as_json else _counts()
        self.stdout.write("\n".join(lines))


def _counts() -> Iterator[str]:
    entries = printed_entries()
    groups = {title: [each for each in entries if each["kind"] == kind] for kind, title in _TITLES.items()}
    groups["Monsters with an asterisk"] = [each for each in entries if each.get("stars")]
    yield "| | In the book | Played whole | In part | Not at all |"
    yield "|---|---|---|---|---|"
    for title, group in groups.items():
        counts = Counter(each["played"] for each in group)
        yield f"| {title} | {len(group)} | {' | '.join(str(counts[each]) for each in _PLAYED)} |"
