"""One character as a JSON file."""

from io import BytesIO
from typing import IO, Any, Literal

import msgspec
from msgspec import Struct

from rules.character_files.exporting import as_its_player_knows, homebrew_used
from rules.refusal import Refusal
from rules.state import things
from rules.state.creature import Creature
from rules.state.game import Game
from vtt import formats
from vtt.models import Picture
from vtt.readers.json_file import as_utf8
from vtt.uploads import images

LARGEST_BYTES = 1024 * 1024


class CharacterFile(Struct, omit_defaults=True):
    rushlight: Literal["character"]
    format: int
    character: Creature
    notes: str = ""
    homebrew: dict[str, str] = {}
    portrait: bytes = b""  # WebP, in base64


def write(campaign_id: str, game: Game, creature: Creature) -> bytes:
    portrait = Picture.objects.filter(campaign_id=campaign_id, id=creature.portrait, in_note=False).first()
    known, notes = as_its_player_knows(game.book, creature), game.notes.get(creature.id, "")
    file = CharacterFile("character", formats.FORMAT, known, notes, homebrew_used(game.book, known))
    file.portrait = bytes(portrait.webp) if portrait else b""
    return msgspec.json.format(msgspec.json.encode(file))


def read(upload: IO[bytes]) -> CharacterFile:
    data = upload.read(LARGEST_BYTES + 1)
    if len(data) > LARGEST_BYTES:
        raise Refusal(f"A character's file may be {LARGEST_BYTES // 1024**2} MB.")
    try:
        plain = msgspec.json.decode(as_utf8(data), type=dict[str, Any])
    except (msgspec.MsgspecError, RecursionError):
        raise Refusal("That is not a character's JSON file, or it was cut short.") from None
    if plain.get("rushlight") != "character" or not isinstance(plain.get("format"), int):
        raise Refusal("That file is not a character exported from Rushlight. The GM's Paste box reads other kinds.")
    formats.check_format(plain["format"], "character")
    try:
        plain["character"] = formats.upgraded(things.creature_key("file"), plain.get("character"), plain["format"])
        file = msgspec.convert(plain, CharacterFile, str_keys=True)
    except (msgspec.ValidationError, LookupError, TypeError, AttributeError) as error:
        raise Refusal(f"That character's file is damaged: {str(error)[:200]}") from None
    if file.portrait:
        file.portrait = images.portrait(BytesIO(file.portrait), len(file.portrait))
    return file
