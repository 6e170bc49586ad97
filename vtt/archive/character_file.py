"""One character as a JSON file."""

from io import BytesIO
from typing import IO, Any, Literal

import msgspec
from msgspec import Struct

from rules.character_files.exporting import as_its_player_knows, homebrew_used
from rules.refusal import Refusal
from rules.state.creature import Creature
from rules.state.game import Game
from vtt import formats
from vtt.formats.upgrade import Json, SavedGame, Upgrade, encode
from vtt.models import Picture
from vtt.readers.json_file import as_utf8
from vtt.uploads import images

LARGEST_BYTES = 1024 * 1024
STAND_IN_ID = "imported"


class CharacterFile(Struct, omit_defaults=True):
    rushlight: Literal["character"]
    format: int
    character: Creature
    notes: str = ""
    homebrew: dict[str, str] = {}
    portrait: bytes = b""  # WebP, in base64


def of(campaign_id: str, game: Game, creature: Creature) -> CharacterFile:
    portrait = Picture.objects.filter(campaign_id=campaign_id, id=creature.portrait, in_note=False).first()
    known, notes = as_its_player_knows(game.book, creature), game.notes.get(creature.id, "")
    file = CharacterFile("character", formats.FORMAT, known, notes, homebrew_used(game.book, known))
    file.portrait = bytes(portrait.webp) if portrait else b""
    return file


def write(campaign_id: str, game: Game, creature: Creature) -> bytes:
    return msgspec.json.format(msgspec.json.encode(of(campaign_id, game, creature)))


def _upgraded(upgrade: Upgrade, file: Json) -> Json:
    """An upgrade sees a game of one creature and its notes, with the rest of the file under "file"."""
    character, notes = file.pop("character"), file.pop("notes", "")
    # A file leaves these out, and a step must find its character as it finds any other.
    character |= {"id": STAND_IN_ID, "is_character": True}
    things = {f"creatures/{STAND_IN_ID}": character, f"notes/{STAND_IN_ID}": notes, "file": file}
    game = SavedGame(upgrade.of_game({key: encode(thing) for key, thing in things.items()}))
    creatures = game.shelf("creatures")
    key = STAND_IN_ID if STAND_IN_ID in creatures else next(iter(creatures), None)
    if key is None:
        raise Refusal("That character is of a kind that Rushlight no longer has.")
    return {
        **game["file"],
        "character": creatures[key] | {"id": "", "is_character": False},
        "notes": game.get(f"notes/{key}", ""),
    }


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
        for upgrade in formats.upgrades_from(plain["format"]):
            plain = _upgraded(upgrade, plain)
        file = msgspec.convert(plain, CharacterFile, str_keys=True)
    except (msgspec.ValidationError, LookupError, TypeError, ValueError, AttributeError, RecursionError) as error:
        raise Refusal(f"That character's file is damaged: {str(error)[:200]}") from None
    if file.portrait:
        file.portrait = images.portrait(BytesIO(file.portrait), len(file.portrait))
    return file
