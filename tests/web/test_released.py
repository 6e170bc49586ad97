"""Programs that were written against the first release keep working."""

from pathlib import Path

import msgspec
from django.core.management import load_command_class

from vtt.actions.parsing import COMMANDS


def released(kind):
    rows = map(str.split, Path(__file__).with_name("released.txt").read_text("utf-8").splitlines())
    return [(name, rest) for first, name, *rest in rows if first == kind]


def test_every_command_takes_the_fields_that_it_took_and_needs_no_more():
    for name, fields in released("command"):
        command = COMMANDS[name.rstrip("!")]
        now = {each.encode_name: each.required for each in msgspec.structs.fields(command)}
        assert {each.rstrip("*") for each in fields} <= now.keys(), name
        assert {f"{each}*" for each, required in now.items() if required} <= set(fields), name
        assert command.for_players or name.endswith("!"), name


def test_the_command_line_takes_the_flags_that_it_took():
    for name, flags in released("cli"):
        usage = load_command_class("vtt", name).create_parser("rushlight", name).format_help()
        assert set(flags) <= set(usage.replace(",", " ").split()), name
