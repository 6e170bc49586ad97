"""A zip: what it may hold, and a folder of documents in one read as a whole."""

import posixpath
import re
from collections.abc import Callable
from functools import partial
from io import BytesIO
from pathlib import PurePosixPath
from urllib.parse import unquote
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from rules.refusal import Refusal
from vtt.readers.documents.document import MB, Document, check_length
from vtt.readers.documents.gallery import Gallery, embedded
from vtt.readers.documents.markdown_files import as_chapter, name_as_words

MOST_FILES = 5_000
LARGEST_UNPACKED = 300 * MB
LARGEST_TEXT = 30 * MB
# An adventure often comes in several forms side by side, and the first of these that is there is read.
_FORMS = ((".md", ".markdown", ".mdx"), (".odt",), (".docx",), (".pdf",), (".html", ".htm", ".xhtml"), (".txt",))
_PICTURES = (".png", ".jpg", ".jpeg", ".webp", ".gif")
_OPENERS = ("index", "_index", "readme", "home", "intro", "introduction")
ReadOne = Callable[[bytes, str, Callable[[str], str]], Document]


def opened(data: bytes) -> ZipFile:
    """Its sizes are checked before anything is unpacked."""
    archive = ZipFile(BytesIO(data))
    files = archive.infolist()
    if len(files) > MOST_FILES:
        raise Refusal(f"That holds too many files: a zip may have {MOST_FILES:,}.")
    texts = (
        each for each in files if each.filename.lower().endswith((".xml", ".rels", *_FORMS[0], *_FORMS[4], ".txt"))
    )
    if sum(each.file_size for each in files) > LARGEST_UNPACKED or sum(each.file_size for each in texts) > LARGEST_TEXT:
        most = f"{LARGEST_UNPACKED // MB} MB, with {LARGEST_TEXT // MB} MB of text"
        raise Refusal(f"That file is too large once it is unpacked: it may come to {most}.")
    if any(each.flag_bits & 1 for each in files):
        raise Refusal("That zip is locked with a password. Unpack it, and zip it again without one.")
    if any(each.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for each in files):
        raise Refusal("That zip is compressed in an unusual way. Unpack it, and zip it again with the usual settings.")
    if archive.testzip():  # which also finds a file that is larger than it says
        raise Refusal("That file is damaged or cut short. Save or download it again.")
    return archive


def read_folder(archive: ZipFile, gallery: Gallery, read_one: ReadOne) -> Document:
    named = ((PurePosixPath(name.replace("\\", "/")), name) for name in archive.namelist() if not name.endswith("/"))
    files = {path: name for path, name in named if not any(part.startswith((".", "__MACOSX")) for part in path.parts)}
    chosen = sorted(_chosen(list(files)), key=_reading_order)
    unshown = [path for path in sorted(files, key=_reading_order) if path.suffix.lower() in _PICTURES]
    by_name = {path.name.lower(): path for path in unshown}

    def picture(beside: PurePosixPath, address: str) -> str:
        path = PurePosixPath(posixpath.normpath(beside.parent / unquote(address[:1_000])))
        found = path if path in files else by_name.get(path.name.lower())
        if found in unshown:
            unshown.remove(found)
        return gallery.add(archive.read(files[found]) if found else embedded(address))

    shared = len(posixpath.commonprefix([path.parent.parts for path in chosen]))
    whole, parts, folders = Document(), list[str](), tuple[str, ...]()
    for path in chosen:
        try:
            one = read_one(archive.read(files[path]), path.name, partial(picture, path))
        except Refusal as refusal:
            raise Refusal(f"{path.name}: {refusal.message}") from None
        whole.warnings += [f"{path.name}: {each}" for each in one.warnings]
        check_length(sum(map(len, parts)) + len(one.text))
        before, folders = folders, path.parent.parts[shared:][:3]
        for depth, folder in enumerate(folders, 1):
            if folders[:depth] != before[:depth]:
                parts.append(f"{'#' * depth} {name_as_words(re.sub(r'^[0-9]+[ ._-]+(?=[^0-9])', '', folder))}")
        parts.append(as_chapter(one.text, path, len(folders) + 1) if len(chosen) > 1 else one.text)
    if others := [path.name for path in files if path not in chosen and path.suffix.lower() not in _PICTURES]:
        whole.warnings.append(
            f"These files in the zip were not read: {', '.join(others[:10])}{'…' * (len(others) > 10)}"
        )
    # Pictures that no text shows are often the maps. At the front they are taken for no room's.
    loose = [gallery.add(archive.read(files[path])) for path in unshown]
    whole.text = "\n\n".join(filter(None, loose + parts))
    return whole


def _chosen(paths: list[PurePosixPath]) -> list[PurePosixPath]:
    telling = [path for path in paths if not re.match(r"(?i)read ?me|licen[cs]e|copying|changelog", path.name)]
    for among in (telling, paths):
        for form in _FORMS:
            if any(path.suffix.lower() in form for path in among):
                return [path for path in paths if path.suffix.lower() in form]
    raise Refusal("That zip holds no Markdown, text, PDF, ODT, DOCX or HTML file.")


def _reading_order(path: PurePosixPath) -> list[tuple[int, list[str]]]:
    """A folder's own page, its files with 9 before 10, and then its folders."""

    def natural(name: str) -> list[str]:
        return [part.zfill(12) if part.isdigit() else part for part in re.findall(r"\d+|[^\W\d_]+", name.lower())]

    opens = path.stem.lower() in (*_OPENERS, path.parent.name.lower())
    return [*((2, natural(folder)) for folder in path.parent.parts), (0 if opens else 1, natural(path.stem))]
