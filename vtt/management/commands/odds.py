import json
import secrets
from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError

from rules.dice import Chance
from rules.odds import chance_of_dying
from rules.options import OPTIONS, PRESETS
from vtt.management.base import PlainCommand

LIMITS = {"level": (1, 36), "hp": (-999, 0), "save": (2, 30), "trials": (1, 1_000_000)}


class Command(PlainCommand):
    help = "How likely a fallen character is to die unaided, by playing it out."

    def add_arguments(self, parser: ArgumentParser) -> None:
        presets = [preset for preset in PRESETS if OPTIONS["game"].presets[preset] == "bx"]
        parser.add_argument("--rules", choices=presets, default="house")
        parser.add_argument("--level", type=int, default=1)
        parser.add_argument("--hp", type=int, default=0, help="0 or less")
        parser.add_argument("--save", type=int, default=12, help="the d20 target against death")
        parser.add_argument("--trials", type=int, default=10_000)
        parser.add_argument("--seed", help="gives the same answer each time")
        parser.add_argument("--json", action="store_true")

    def handle(self, *args: Any, **options: Any) -> None:
        for name, (least, most) in LIMITS.items():
            if not least <= options[name] <= most:
                raise CommandError(f"--{name} runs from {least:,} to {most:,}.")
        chance = Chance.seeded(options["seed"] or secrets.token_hex())
        dies = chance_of_dying(options["rules"], chance=chance, **{name: options[name] for name in LIMITS})
        plain = f"Dies unaided in {dies:.1%} of {options['trials']:,} trials."
        self.stdout.write(json.dumps({"dies": dies}) if options["json"] else plain)
