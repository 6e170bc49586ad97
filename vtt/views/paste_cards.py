"""A preview's cards and forms, as they come back from the browser."""

from random import Random
from typing import Annotated, Any, TypeVar

import msgspec
from django.http import HttpRequest
from msgspec import Meta

from rules import engine
from rules.bx.monsters.own_monsters import SaveMonster
from rules.bx.prep.save_paste import naming
from rules.dice import Chance, RandomStream
from rules.prep.tables import SaveTable
from rules.refusal import Refusal
from rules.state.game import Game
from rules.table.command import Command, name_of
from vtt.actions.parsing import read_command
from vtt.screen.previews.cards import Card
from vtt.storage.campaigns import Scene

Key = Annotated[str, Meta(pattern=r"\A[A-Za-z0-9_-]{1,80}\Z")]
LARGEST_CONFIRMATION = 4 * 1024 * 1024
_DAMAGED = "That preview is damaged. Paste the text again."
_Kept = TypeVar("_Kept", bound=Command)
_Sent = TypeVar("_Sent")


def sent_as(request: HttpRequest, kind: type[_Sent]) -> _Sent:
    """It is too large for a socket's command, so it comes as a file."""
    file = request.FILES.get("file")
    if file and (file.size or 0) > LARGEST_CONFIRMATION:
        raise Refusal("That is too much to keep at once. Untick some, and paste them again afterwards.")
    try:
        return msgspec.json.decode(file.read() if file else b"", type=kind)
    except (msgspec.MsgspecError, RecursionError, UnicodeError):
        raise Refusal(_DAMAGED) from None


def _ticked_powers(fields: dict[str, Any]) -> dict[str, Any]:
    """Each tick's value is a power as JSON."""
    if "powers" not in fields:
        return {}
    try:
        return {"powers": [msgspec.json.decode(each) for each in fields["powers"] if each]}
    except (msgspec.MsgspecError, RecursionError, TypeError, UnicodeError):
        raise Refusal(_DAMAGED) from None


def command_of(kind: type[_Kept], fields: dict[str, Any]) -> _Kept:
    with naming(str(fields.get("name") or "One without a name")[:60]):
        command = read_command({**fields, **_ticked_powers(fields), "command": name_of(kind)})
    assert isinstance(command, kind)
    return command


def fault_of(scene: Scene, card: Card) -> str:
    """Why a card would be refused as it stands. It is tried on an empty game."""
    fields: dict[str, Any] = {name: "" if value is None else value for name, value in card.fields.items()}
    fields = {name: [each.json for each in value] if name == "powers" else str(value) for name, value in fields.items()}
    fields.pop("count", None)
    dice = RandomStream(Random(0))
    try:
        command = command_of(SaveMonster, fields) if card.kind == "monster" else command_of(SaveTable, fields)
        engine.apply(Game(book=scene.view.book), scene.me, command, Chance(dice, dice))
    except Refusal as refusal:
        return refusal.message
    return ""
