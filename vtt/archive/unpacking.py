"""Reading a campaign's archive, and checking all of it before any is kept.

The game is held in memory, as it will be in play. The log and the pictures are read again as they are written.
"""

import zlib
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import IO, Any, NamedTuple, cast
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

import msgspec
from django.core.exceptions import ValidationError

from rules.refusal import Refusal
from vtt import formats
from vtt.archive.layout import CHARACTERS, LOG, MANIFEST, PARTS, PICTURES, STEPS, THINGS, TILES, Manifest, Part
from vtt.formats.rows import MOST_RECORDS, Row, Rows, log_upgrader, upgrade_rows
from vtt.storage import log
from vtt.uploads import decoding, resizing, tiles, worker
from vtt.uploads.limits import ARCHIVE, MB

MOST_MEGABYTES = ARCHIVE // MB
# Of what is held in memory. A higher limit on the whole raises it in step.
MOST_GAME_MEGABYTES = 100
# A row takes far more memory than its line, however short that is.
ROWS_A_MEGABYTE = 2_000
# Older steps than fit in this cannot be undone in the new campaign.
MOST_UNDO_BYTES = 50 * MB
# More than any picture of ours, any line of the log, or the zip's list of its files.
_LARGEST_READ = 16 * MB
_PICTURES = {PICTURES: (("WebP",), resizing.ILLUSTRATION_SIDE), TILES: (("PNG", "JPEG", "WebP"), tiles.TILE)}
_UNREADABLE = (BadZipFile, zlib.error, EOFError, OSError, RuntimeError)
_MISSHAPEN = (msgspec.MsgspecError, ValidationError, LookupError, TypeError, ValueError, AttributeError, OverflowError)


class Damaged(Refusal):
    def __init__(self, what: str) -> None:
        super().__init__(f"That archive is damaged, so nothing was imported: {what}.")


class TooLarge(Refusal):
    def __init__(self, what: str) -> None:
        super().__init__(f"That archive {what}, which is the limit. The host can bring it in with rushlight import.")


class Unpacked(NamedTuple):
    """It reads from the archive's file, which must stay open."""

    name: str
    tables: dict[Part, list[Row]]  # all but the log; in place of a picture is its `ZipInfo`
    exporter: str
    rows: Callable[[Part], Iterator[Row]]  # any part, whole


class _Stamp(msgspec.Struct):
    """All of the manifest that every format must keep."""

    format: int


class _SmallReads:
    """ZipFile reads its list of files at one go, however long that is, and makes an object of each."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file

    def read(self, size: int = -1) -> bytes:
        if size > _LARGEST_READ:
            raise BadZipFile
        return self._file.read(size)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._file, name)


@contextmanager
def _reading(what: str) -> Iterator[None]:
    try:
        yield
    except _UNREADABLE + _MISSHAPEN:
        raise Damaged(f"{str(what)[:60]} cannot be read") from None


class _Reader:
    def __init__(self, archive: ZipFile, most_megabytes: int) -> None:
        self.archive, self.unclaimed = archive, {each.filename: each for each in archive.infolist()}
        if sum(each.file_size for each in self.unclaimed.values()) > most_megabytes * MB:
            raise TooLarge(f"unpacks to more than {most_megabytes:,} MB")
        with _reading(MANIFEST):
            text = self.read(self.claim(MANIFEST))
            formats.check_format(msgspec.json.decode(text, type=_Stamp).format, "archive")
            self.manifest = msgspec.json.decode(text, type=Manifest)
            self.parts = [part for part in PARTS if part.file in self.manifest.rows or not part.optional]
            self.check_size(most_megabytes)
            self.files = {part: self.claim(part.file) for part in self.parts}
        self.tables: dict[Part, list[Row]] = {part: [] for part in PARTS if part.optional}
        self.log_upgraders: list[Callable[[Row], None]] = []

    def check_size(self, most_megabytes: int) -> None:
        if sum(map(abs, self.manifest.rows.values())) > (most := most_megabytes * ROWS_A_MEGABYTE):
            raise TooLarge(f"has more than {most:,} rows")
        held = [part.file for part in self.parts if part not in (LOG, STEPS)]
        most = max(MOST_GAME_MEGABYTES, MOST_GAME_MEGABYTES * most_megabytes // MOST_MEGABYTES)
        size, rows = (
            sum(self.unclaimed[file].file_size for file in held),
            sum(self.manifest.rows[each] for each in held),
        )
        if size > most * MB or rows > most * ROWS_A_MEGABYTE:
            raise TooLarge(f"has more than {most:,} MB or {most * ROWS_A_MEGABYTE:,} rows of sheets and prep")
        self.longest_line = most * MB

    def claim(self, path: str) -> ZipInfo:
        """Once only, so that the limit holds."""
        member = self.unclaimed.pop(path)
        if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise BadZipFile
        return member

    def read(self, member: ZipInfo) -> bytes:
        if member.file_size > _LARGEST_READ:
            raise BadZipFile
        with self.archive.open(member) as file:
            return file.read(member.file_size)

    def everything(self) -> Unpacked:
        tables = self.tables
        for part in self.parts:
            if part is not LOG:
                tables[part] = self.latest_steps() if part is STEPS else list(self.lines(part))
        with _reading("the game in it"):
            for upgrade in formats.upgrades_from(self.manifest.format):
                rows = Rows(tables[THINGS], tables[CHARACTERS], tables[STEPS], [])
                self.log_upgraders.append(log_upgrader(upgrade, rows))
                upgrade_rows(upgrade, rows)
                tables[STEPS] = [row for row in tables[STEPS] if row["record"]]
        with _reading(LOG.file):
            for entry in self.rows(LOG):
                log.decode(entry["data"])
        for part in _PICTURES:
            self.check_pictures(part)
        return Unpacked(self.manifest.name, tables, self.manifest.exporter, self.rows)

    def latest_steps(self) -> list[Row]:
        steps, size = deque[tuple[Row, int]](), 0
        for row in self.lines(STEPS):
            steps.append((row, length := sum(len(value) for value in row.values() if isinstance(value, str))))
            size += length
            while size > MOST_UNDO_BYTES or len(steps) > MOST_RECORDS:
                size -= steps.popleft()[1]
        return [row for row, _ in steps]

    def lines(self, part: Part) -> Iterator[Row]:
        fields = part.fields
        with _reading(part.file), self.archive.open(self.files[part]) as file:
            for _ in range(self.manifest.rows[part.file]):
                if not (line := file.readline(_LARGEST_READ if part is LOG else self.longest_line)).endswith(b"\n"):
                    raise Damaged(f"{part.file} is not whole")
                given, row = msgspec.json.decode(line, type=Row), {}
                for each in fields:
                    # A column that the archive lacks takes its default.
                    value = given[each.attname] if each.attname in given else each.get_default()
                    if each.attname != part.picture:
                        each.run_validators(value := each.to_python(value))
                    row[each.attname] = value
                yield row
            if file.read(1):
                raise Damaged(f"{part.file} is not whole")

    def check_pictures(self, part: Part) -> None:
        """Some megabytes at a time, since each job for the worker has its price."""
        rows, waiting, size = self.tables[part], dict[str, bytes](), 0
        for row in rows:
            with _reading(path := row[part.picture]):
                row[part.picture] = self.claim(path)
                waiting[path] = self.read(row[part.picture])
            size += len(waiting[path])
            if size > 8 * MB or len(waiting) == 200 or row is rows[-1]:
                unfit = worker.FOR_UPLOADS.run(decoding.first_unfit, list(waiting.values()), *_PICTURES[part])
                if unfit is not None:
                    raise Damaged(f"{list(waiting)[unfit][:60]} cannot be read")
                waiting, size = {}, 0

    def rows(self, part: Part) -> Iterator[Row]:
        for row in self.lines(LOG) if part is LOG else self.tables[part]:
            for upgrade in self.log_upgraders if part is LOG else ():
                upgrade(row)
            yield row | {part.picture: self.read(row[part.picture])} if part.picture else row


def open_zip(file: IO[bytes]) -> ZipFile:
    try:
        return ZipFile(cast("IO[bytes]", _SmallReads(file)))
    except _UNREADABLE + _MISSHAPEN:
        raise Refusal("That is not a Rushlight archive, or it was cut short.") from None


def unpack(file: IO[bytes], most_megabytes: int = MOST_MEGABYTES) -> Unpacked:
    archive = open_zip(file)
    if MANIFEST not in archive.namelist():
        raise Refusal(f"That is not a Rushlight archive: it has no {MANIFEST}.")
    return _Reader(archive, most_megabytes).everything()
