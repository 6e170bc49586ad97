import json
import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from random import Random
from typing import Any

from django.core.management import CommandError

from rules.dice import RandomStream
from rules.dice.line import read_roll
from rules.refusal import Refusal
from vtt.management.base import PlainCommand
from vtt.readers.text import decoded

MOST_TIMES = 1_000_000


class Command(PlainCommand):
    help = 'Roll dice, as the "Say or roll" box does.'

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("rolls", nargs="+", metavar="ROLL", help="such as 3d6x10; - reads one a line")
        parser.add_argument("--times", type=int, default=1, metavar="N")
        parser.add_argument("--json", action="store_true", help="print one JSON object for each roll")

    def handle(self, *args: Any, rolls: list[str], times: int, **options: Any) -> None:
        if not 1 <= times <= MOST_TIMES:
            raise CommandError(f"--times runs from 1 to {MOST_TIMES:,}.")
        face, refused = RandomStream(Random()).face, False
        for text in _expressions(rolls):
            try:
                formula, audience, repeats = read_roll(text)
            except Refusal as refusal:
                refused = True
                if options["json"]:
                    self.stdout.write(json.dumps({"error": refusal.message}))
                else:
                    self.stderr.write(f"{text}: {refusal.message}")
                continue
            results = [formula.roll(face) for _ in range(times if options["json"] else times * repeats)]
            if options["json"]:
                totals = [each.total if each.passed is None else int(each.passed) for each in results]
                answer = {"formula": str(formula), "label": formula.label, "audience": audience, "totals": totals}
                self.stdout.write(json.dumps({**answer, "repeats": repeats}))
            else:
                for each in results:
                    verdict = {None: str(each), True: f"{each.working}: success", False: f"{each.working}: failure"}
                    self.stdout.write(f"{verdict[each.passed]} {formula.label}".strip())
        if refused:
            sys.exit(1)


def _expressions(arguments: list[str]) -> Iterator[str]:
    for argument in arguments:
        if argument == "-":
            try:
                text = decoded(sys.stdin.buffer.read())
            except Refusal as refusal:
                raise CommandError(refusal.message) from None
            yield from filter(None, map(str.strip, text.split("\n")))
        else:
            yield argument
