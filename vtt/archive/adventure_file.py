"""One adventure as a zip: `adventure.json`, its pictures, and the tiles of its painted maps."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Annotated, Literal
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

import msgspec
from msgspec import Meta, Struct

from rules.adventure_files.exporting import Bundle, renamed
from rules.refusal import Refusal
from vtt import formats
from vtt.archive.unpacking import open_zip
from vtt.chance import new_secret
from vtt.models import Picture, Tile
from vtt.storage import bulk
from vtt.uploads import decoding, limits, map_files, resizing, tiles, worker
from vtt.uploads.limits import MB

MANIFEST = "adventure.json"
LARGEST_BYTES, _LARGEST_MEMBER, _CHECKED_AT_ONCE = 500 * MB, 16 * MB, 20
_Index = Annotated[int, Meta(ge=0, le=999)]


class _Stamp(Struct):
    format: int


class _Manifest(Struct):
    rushlight: Literal["adventure"]
    format: int
    contents: Bundle
    pictures: list[str] = []
    tiles: list[tuple[str, _Index, _Index]] = []  # the map's picture, the column and the row


def _picture_path(picture: str) -> str:
    return f"pictures/{picture}.webp"


def _tile_path(picture: str, column: int, row: int) -> str:
    return f"tiles/{picture}/{column}-{row}"


def pack(campaign: str, bundle: Bundle, file: IO[bytes]) -> None:
    manifest = _Manifest("adventure", formats.FORMAT, bundle)
    with ZipFile(file, "w", ZIP_STORED) as archive:
        for key in bundle.pictures():
            if picture := Picture.objects.filter(campaign_id=campaign, id=key).first():
                archive.writestr(_picture_path(key), bytes(picture.webp))
                manifest.pictures.append(key)
        for tile in Tile.objects.filter(campaign_id=campaign, picture__in=bundle.backdrops()).iterator(chunk_size=10):
            manifest.tiles.append(spot := (tile.picture, tile.column, tile.row))
            archive.writestr(_tile_path(*spot), bytes(tile.png))
        archive.writestr(MANIFEST, msgspec.json.encode(manifest), ZIP_DEFLATED)


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except (BadZipFile, zlib.error, EOFError, KeyError, ValueError, RuntimeError, msgspec.MsgspecError):
        raise Refusal("That adventure's file is damaged, so nothing was brought in.") from None


def is_adventure_file(file: IO[bytes]) -> bool:
    try:
        return file.read(2) == b"PK" and MANIFEST in open_zip(file).namelist()
    except Refusal:
        return False
    finally:
        file.seek(0)


class AdventureFile:
    """It reads from the file, which must stay open."""

    def __init__(self, file: IO[bytes]) -> None:
        self.archive = open_zip(file)
        if sum(each.file_size for each in self.archive.infolist()) > LARGEST_BYTES:
            raise Refusal(f"An adventure's file may unpack to {LARGEST_BYTES // MB} MB.")
        with _refusing_damage():
            text = self._read(MANIFEST)
            formats.check_format(msgspec.json.decode(text, type=_Stamp).format, "adventure")
            self.manifest = msgspec.json.decode(text, type=_Manifest)
        self.bundle = self.manifest.contents

    def _read(self, path: str) -> bytes:
        member = self.archive.getinfo(path)
        if member.file_size > _LARGEST_MEMBER or member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise BadZipFile
        with self.archive.open(member) as opened:
            return opened.read(member.file_size)

    def _check(self, paths: list[str], kinds: tuple[str, ...], side: int) -> None:
        for start in range(0, len(paths), _CHECKED_AT_ONCE):
            some = [self._read(path) for path in paths[start : start + _CHECKED_AT_ONCE]]
            if worker.FOR_UPLOADS.run(decoding.first_unfit, some, kinds, side) is not None:
                raise BadZipFile

    def store_pictures(self, campaign: str) -> Bundle:
        """The bundle, with the ids that they have here. Those that no command goes on to use are swept later."""
        pictures = {key: _picture_path(key) for key in self.manifest.pictures}
        spots = {spot: _tile_path(*spot) for spot in self.manifest.tiles}
        ids = {key: new_secret() for key in self.bundle.pictures()}
        ids |= {key: map_files.new_picture_id() for key in self.bundle.backdrops()}
        with _refusing_damage():
            paths = [*pictures.values(), *spots.values()]
            limits.check_room(campaign, sum(self.archive.getinfo(path).file_size for path in paths))
            self._check([*pictures.values()], ("WebP",), resizing.ILLUSTRATION_SIDE)
            self._check([*spots.values()], ("PNG", "JPEG", "WebP"), tiles.TILE)
            rows = ({"id": ids[key], "webp": self._read(path)} for key, path in pictures.items())
            bulk.insert(Picture, rows, campaign_id=campaign, in_note=True)
            cut = ({"picture": ids[at[0]], "column": at[1], "row": at[2], "png": self._read(spots[at])} for at in spots)
            bulk.insert(Tile, cut, campaign_id=campaign)
            return msgspec.convert(renamed(msgspec.to_builtins(self.bundle), ids), Bundle, str_keys=True)
