"""Tells a file's kind from its content, and hands it to that kind's reader.

Each kind's library is imported when it is needed, which is in a worker, so the server never holds them.
"""

import logging
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import PureWindowsPath

from rules.refusal import Refusal
from vtt.readers.documents import zips
from vtt.readers.documents.document import LARGEST_BYTES, MB, Document, check_length
from vtt.readers.documents.gallery import Gallery, embedded
from vtt.readers.documents.markdown_files import name_as_words, with_pictures
from vtt.readers.text import decoded

logger = logging.getLogger(__name__)
_ZIPS = (b"PK\x03\x04", b"PK\x05\x06")
_UNREAD = {
    b"\xd0\xcf\x11\xe0": "That is an old Office file, or one locked with a password. Save it as DOCX or PDF, unlocked.",
    b"{\\rtf": "That is an RTF file. Save it as DOCX, ODT or PDF.",
    b"Rar!\x1a": "That is a RAR archive. Unpack it, or make a zip of it.",
    b"7z\xbc\xaf": "That is a 7z archive. Unpack it, or make a zip of it.",
}
_PDF = re.compile(rb"(?:\xef\xbb\xbf)?\s{0,100}%PDF-")
_OPENS_HTML = (
    r"(?is)\W{0,3}?\s*(?:<\?xml.{0,200}?>\s*)?(?:<!--.{0,500}?-->\s*){0,3}<(?:!doctype html|html|head|body|meta)\b"
)


def is_document(data: bytes) -> bool:
    """Whether only `read_document` can make text of it, or say why not. The first kilobyte is enough."""
    return data.startswith((*_ZIPS, *_UNREAD)) or bool(
        _PDF.match(data) or re.match(_OPENS_HTML.encode(), data[:1024].replace(b"\0", b""))
    )


def read_document(data: bytes, name: str) -> Document:
    if len(data) > LARGEST_BYTES:
        raise Refusal(f"That file is too large: a document may be {LARGEST_BYTES // MB} MB.")
    gallery = Gallery()
    document = _read(data, name, gallery, lambda address: gallery.add(embedded(address)))
    check_length(len(document.text))
    document.title = document.title or name_as_words(PureWindowsPath(name).stem)
    document.pictures = gallery.pictures()
    document.warnings += gallery.warnings()
    return document


def _read(data: bytes, name: str, gallery: Gallery, picture: Callable[[str], str], inner: bool = False) -> Document:
    for start, message in _UNREAD.items():
        if data.startswith(start):
            raise Refusal(message)
    with refusing_damage():
        if _PDF.match(data):
            from vtt.readers.documents.pdf.reading import read_pdf

            return read_pdf(data, gallery)
        if data.startswith(_ZIPS):
            return _zipped(data, gallery, inner)
        text = decoded(data)
        if len(text) > zips.LARGEST_TEXT:
            check_length(len(text))
        if re.match(_OPENS_HTML, text[:1024]) or (
            name.lower().endswith((".html", ".htm")) and text.lstrip().startswith("<")
        ):
            from vtt.readers.documents.web_page import read_web_page

            return read_web_page(text, picture)
        return Document(text=with_pictures(text, picture))


def _zipped(data: bytes, gallery: Gallery, inner: bool) -> Document:
    archive = zips.opened(data)
    names = archive.namelist()
    if any(re.fullmatch(r"word/document\d?\.xml", name) for name in names):
        from vtt.readers.documents.word import read_word

        return read_word(data, gallery)
    if "mimetype" in names and b"opendocument.text" in archive.read("mimetype"):
        if b"encryption-data" in archive.read("META-INF/manifest.xml"):
            raise Refusal("That document is locked with a password. Save a copy without one.")
        from vtt.readers.documents.open_document import read_open_document

        return read_open_document(data, gallery)
    if inner:
        raise Refusal("A zip inside a zip is not read. Unpack it first.")
    return zips.read_folder(archive, gallery, lambda each, name, picture: _read(each, name, gallery, picture, True))


@contextmanager
def refusing_damage() -> Iterator[None]:
    """These libraries have no common error for a broken file: it may be any that their parsers meet."""
    try:
        yield
    except (Refusal, MemoryError, ImportError):
        raise
    except Exception as error:
        logger.debug("A document could not be read", exc_info=True)
        raise Refusal("That file is damaged or cut short. Save or download it again.") from error
