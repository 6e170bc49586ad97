"""Markdown files, such as an Obsidian vault's, joined into one text."""

import re
from collections.abc import Callable
from pathlib import PurePosixPath

from markdown_it import MarkdownIt
from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError
from ruamel.yaml.nodes import MappingNode

_PARSER = MarkdownIt("commonmark").disable("inline")
_PICTURE = re.compile(
    r"!\[\[([^\]|\n]{1,300}\.(?:png|jpe?g|webp|gif|svg))(?:\|[^\]\n]{0,200})?\]\]"
    r"|!\[[^\]\n]{0,300}\]\((?:<([^>\n]{1,500})>|([^()\n\"]+))(?:\"[^\"\n]{0,200}\")?\)",
    re.I,
)
_WIKI_LINK = re.compile(r"!?\[\[(?:[^\]|\n]{1,200}\|)?([^\]\n]{1,200})\]\]")
_FILE_LINK = re.compile(r"\[([^\[\]\n]{1,200})\]\((?!https?:)[^()\n]{1,300}\.md(?:#[^()\n]{0,100})?\)")
_DEFINED_PICTURE = re.compile(r"(?m)^\[([^\]\n]{1,100})\]: *<?(data:image/[^\s>]+)>? *$")
_FRONT_MATTER = re.compile(r"---\n(.{0,20000}?)\n---(?:\n|$)", re.S)
_SITE_SETTINGS = re.compile(
    r"(?i)title|tags?|alias(?:es)?|id|slug|layout|permalink|parent|draft|publish|weight|date|created|updated"
    r"|(?:cssclass|sidebar|nav|dg-).*"
)
_KEY = r"(?:(?:room|area|hex)[ _-]?)?0?([A-Z]{0,2}\d{1,4}[a-z]?)(?![^\W_])"
_KEYED_LINE = re.compile(rf"(?im)^(?:#+ |\*\*)\**{_KEY}")


def with_pictures(text: str, picture: Callable[[str], str]) -> str:
    """`picture` gives the Markdown for a picture's address."""
    defined = dict(_DEFINED_PICTURE.findall(text))  # as Google Docs exports them
    text = _PICTURE.sub(lambda match: picture(str(match[1] or match[2] or match[3]).strip()), text)
    text = re.sub(
        r"!\[[^\]\n]{0,300}\]\[([^\]\n]{1,100})\]",
        lambda match: picture(defined[match[1]]) if match[1] in defined else match[0],
        text,
    )
    return _DEFINED_PICTURE.sub("", text)


def as_chapter(text: str, path: PurePosixPath, level: int) -> str:
    """Under one heading of that level. With a file to a room, its key may be only in the file's name."""
    text = _FILE_LINK.sub(r"\1", _WIKI_LINK.sub(r"\1", "\n".join(text.splitlines())))
    title, fields, text = _front_matter(text)
    lines = text.strip("\n").split("\n")
    tokens = _PARSER.parse("\n".join(lines))
    headings = [
        (token.map, int(token.tag[1]), " ".join(tokens[at + 1].content.split()))
        for at, token in enumerate(tokens)
        if token.type == "heading_open" and token.map and not token.level
    ]
    # The first heading names the file if it opens it and has no peers.
    if headings and not headings[0][0][0] and all(depth > headings[0][1] for _, depth, _ in headings[1:]):
        (_, end), _, title = headings.pop(0)
        lines[:end] = [""] * end
    top = min((depth for _, depth, _ in headings), default=1)
    for (start, end), depth, words in headings:
        lines[start:end] = [f"{'#' * min(level + 1 + depth - top, 6)} {words}", *[""] * (end - start - 1)]
    body = "\n".join(lines).strip("\n")
    parts = [f"{'#' * level} {_title(title, path.stem, bool(_KEYED_LINE.search(body)))}", fields, body]
    return "\n\n".join(filter(None, parts))


def name_as_words(name: str) -> str:
    name = re.sub(r" [0-9a-f]{32}$", "", name)  # Notion's id
    words = " ".join(re.sub(r"_" if " " in name else r"[_-]", " ", name).split())
    return words[:1].upper() + words[1:]


def _title(title: str, stem: str, holds_rooms: bool) -> str:
    keyed = re.match(rf"(?i){_KEY}[\W_]*(.*)", stem)
    if not keyed or re.search(rf"(?i)(?<![^\W_])0*{keyed[1]}(?![^\W_])", title) or re.match(rf"(?i){_KEY}", title):
        return title or name_as_words(stem)
    name = title or name_as_words(keyed[2])
    if holds_rooms or not keyed[1].strip("0"):  # the number only puts the chapters in order
        return name or stem
    key = stem[:4] if re.match(r"\d{4}", stem) else keyed[1]
    return f"{key}. {name}" if name else key


def _front_matter(text: str) -> tuple[str, str, str]:
    """Its title, its fields that are not a site's settings, and the text after it."""
    if not (match := _FRONT_MATTER.match(text)):
        return "", "", text
    try:
        root = YAML(typ="base", pure=True).compose(match[1])
    except YAMLError:
        root = None
    if not isinstance(root, MappingNode):
        return "", "", text
    title = next(
        (value.value for key, value in root.value if key.value == "title" and isinstance(value.value, str)), ""
    )
    kept = [
        match[1][key.start_mark.index : value.end_mark.index].rstrip()
        for key, value in root.value
        if not _SITE_SETTINGS.fullmatch(str(key.value)[:50])
    ]
    return title, "\n".join(["```yaml", *kept, "```"]) if kept else "", text[match.end() :]
