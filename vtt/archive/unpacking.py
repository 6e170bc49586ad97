"""Reading a campaign's archive, and checking all of it before any is kept."""

import zlib
from io import BytesIO
from typing import IO, NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

import msgspec
from django.core.exceptions import ValidationError
from PIL import Image

from rules.refusal import Refusal
from vtt import formats
from vtt.archive.layout import CHARACTERS, LOG, MANIFEST, PARTS, STEPS, THINGS, Manifest, Part
from vtt.formats.rows import Row, Rows, upgrade_rows
from vtt.uploads.images import MOST_PIXELS

MEGABYTE = 1024 * 1024
MOST_MEGABYTES = 250
# A row takes far more memory than its line, however short that is.
ROWS_A_MEGABYTE = 2_000
_UNREADABLE = (BadZipFile, zlib.error, EOFError, OSError, RuntimeError, SyntaxError, Image.DecompressionBombError)
_MISSHAPEN = (msgspec.MsgspecError, ValidationError, LookupError, TypeError, ValueError, AttributeError, OverflowError)


class Damaged(Refusal):
    def __init__(self, what: str) -> None:
        super().__init__(f"That archive is damaged, so nothing was imported: {what}.")


class Unpacked(NamedTuple):
    name: str
    tables: dict[Part, list[Row]]
    exporter: str


class _Stamp(msgspec.Struct):
    """All of the manifest that every format must keep."""

    format: int


class _Reader:
    def __init__(self, archive: ZipFile, most_megabytes: int) -> None:
        self.archive, self.most_megabytes, self.reading = archive, most_megabytes, MANIFEST
        self.unread = {each.filename: each for each in archive.infolist()}
        if sum(each.file_size for each in self.unread.values()) > most_megabytes * MEGABYTE:
            raise Refusal(f"That archive unpacks to more than {most_megabytes:,} MB, which is the limit.")

    def read(self, path: str) -> bytes:
        """Once only, and no further than the size that it declares, so the limit holds."""
        self.reading = path
        member = self.unread.pop(path)
        if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise BadZipFile
        with self.archive.open(member) as file:
            return file.read(member.file_size)

    def everything(self) -> Unpacked:
        text = self.read(MANIFEST)
        formats.check_format(msgspec.json.decode(text, type=_Stamp).format, "archive")
        manifest = msgspec.json.decode(text, type=Manifest)
        if sum(map(abs, manifest.rows.values())) > (most := self.most_megabytes * ROWS_A_MEGABYTE):
            raise Refusal(f"That archive has more than {most:,} rows, which is the limit.")
        tables = {part: self.rows(part, manifest) for part in PARTS}
        self.reading = "the game in it"
        for upgrade in formats.upgrades_from(manifest.format):
            upgrade_rows(upgrade, Rows(tables[THINGS], tables[CHARACTERS], tables[STEPS], tables[LOG]))
            tables[STEPS] = [row for row in tables[STEPS] if row["record"]]
        return Unpacked(manifest.name, tables, manifest.exporter)

    def rows(self, part: Part, manifest: Manifest) -> list[Row]:
        text = self.read(part.file)
        if text.count(b"\n") != manifest.rows[part.file]:
            raise Damaged(f"{part.file} is not whole")
        rows, fields = [], part.fields
        for line in text.split(b"\n")[:-1]:
            self.reading, row = part.file, msgspec.json.decode(line, type=Row)
            if part.picture:
                row[part.picture] = self.picture(row[part.picture], part.picture)
            # A column that the archive lacks takes its default.
            row = {each.attname: each.to_python(row.get(each.attname, each.get_default())) for each in fields}
            for each in fields:
                each.run_validators(row[each.attname])
            rows.append(row)
        return rows

    def picture(self, path: str, kind: str) -> bytes:
        data = self.read(path)
        with Image.open(BytesIO(data), formats=[kind.upper()]) as image:
            if image.width * image.height > MOST_PIXELS:
                raise Image.DecompressionBombError
            image.verify()
        return data


def unpack(file: IO[bytes], most_megabytes: int = MOST_MEGABYTES) -> Unpacked:
    try:
        reader = _Reader(ZipFile(file), most_megabytes)
    except _UNREADABLE + _MISSHAPEN:
        raise Refusal("That is not a Rushlight archive, or it was cut short.") from None
    if MANIFEST not in reader.unread:
        raise Refusal(f"That is not a Rushlight archive: it has no {MANIFEST}.")
    try:
        return reader.everything()
    except _UNREADABLE + _MISSHAPEN:
        raise Damaged(f"{str(reader.reading)[:60]} cannot be read") from None
