"""Untrusted JSON to a typed command, with errors that a person can act on."""

import re
from functools import cache
from typing import Any

import msgspec

from rules import engine
from rules.refusal import Refusal
from rules.table.command import Command, name_of
from vtt.actions import deadlines, journal, notice_commands, nudging, posts, revealing, seating  # noqa: F401 (defining a command registers it)
from vtt.actions.undoing import undo  # noqa: F401 (defining a command registers it)
from vtt.actions.write import AdminCommand

LARGEST = 64 * 1024
COMMANDS: dict[str, type[Command]] = engine.COMMANDS | {name_of(each): each for each in AdminCommand.__subclasses__()}

_DEEPEST = 12
_KEY = re.compile(r"[\w.:-]{1,80}", re.ASCII)
_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f]")
_PLAINER = [
    (r"Object missing required field `(\w+)`.*", r"\1 is needed"),
    (r"Object contains unknown field `(.{0,40}?)`.*", r"there is no field called \1"),
    (r"Expected `str[^`]*` of length <= (\d+) - at `\$\.(\w+).*", r"\2 may be \1 characters long"),
    (r"Expected `int[^`]*` >= (-?\d+) - at `\$\.(\w+).*", r"\2 must be at least \1"),
    (r"Expected `int[^`]*` <= (-?\d+) - at `\$\.(\w+).*", r"\2 must be at most \1"),
    (r"Expected `int[^`]*`, got .* - at `\$\.(\w+).*", r"\1 must be a whole number"),
    (r"Invalid enum value (.{0,40}).* - at `\$\.(\w+).*", r"\2 cannot be \1"),
    (r"Expected (.*) - at `\$\.(\w+).*", r"\2 should be \1"),
]


class Malformed(Refusal):
    def __init__(self, message: str, key: str = "") -> None:
        super().__init__(message)
        self.key = key


def read_request(data: str | bytes) -> tuple[str, Command]:
    """The key that makes it act once, and the command."""
    if len(data) > LARGEST:
        raise Malformed(f"A command may be {LARGEST // 1024} KB long.")
    try:
        fields = msgspec.json.decode(data, type=dict[str, Any])
    except (msgspec.MsgspecError, RecursionError, UnicodeError):
        raise Malformed("A command is one JSON object.") from None
    key = fields.pop("key", None)
    if not isinstance(key, str) or not _KEY.fullmatch(key):
        raise Malformed("Give a `key` of up to 80 letters, digits and dashes, new for each command.")
    try:
        return key, read_command(fields)
    except Refusal as refusal:
        raise Malformed(refusal.message, key) from None


def key_of(data: str | bytes) -> str:
    """Whatever else is wrong with a request, its answer should name it."""
    try:
        return read_request(data)[0]
    except Malformed as refusal:
        return refusal.key


def read_command(fields: dict[str, Any]) -> Command:
    name = fields.get("command")
    kind = COMMANDS.get(name) if isinstance(name, str) else None
    if not kind:
        raise Refusal("There is no such command.")
    tidied = {field: _tidy(value) for field, value in fields.items()}
    given = {field: value for field, value in tidied.items() if value != "" or field in _may_be_blank(kind)}
    try:
        return msgspec.convert(given, kind, strict=False)
    except msgspec.ValidationError as error:
        raise Refusal(_plainly(str(error))) from None


@cache
def _may_be_blank(kind: type[Command]) -> set[str]:
    """An empty box in a form means "not given", except for text that can be empty and has no other default."""
    names = set()
    for field in msgspec.structs.fields(kind):
        try:
            msgspec.convert("", field.type)
        except msgspec.ValidationError:
            continue
        if field.required or not field.default:
            names.add(field.name)
    return names


def _tidy(value: Any, depth: int = 0) -> Any:
    """A form's fields go two deep, and are trimmed. What lies deeper is only checked."""
    if isinstance(value, str):
        if _CONTROL.search(value):
            raise Refusal("Text cannot hold control characters.")
        return value.strip() if depth <= 2 else value
    if depth > _DEEPEST:
        raise Refusal("That is nested too deeply.")
    if isinstance(value, list):
        return [_tidy(each, depth + 1) for each in value]
    if isinstance(value, dict):
        return {_tidy(key): _tidy(each, depth + 1) for key, each in value.items() if each != "" or depth >= 2}
    return value


def _plainly(error: str) -> str:
    for pattern, plain in _PLAINER:
        if found := re.fullmatch(pattern, error, re.S):
            error = found.expand(plain).replace("_", " ").replace("`", "")
            break
    error = re.sub(r"\b(ac|hp|xp|hd|thac0)\b", lambda word: word[0].upper(), error)
    return f"{error[0].upper()}{error[1:200]}."
