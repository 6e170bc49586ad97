"""The part of a room that is read to the players. In doubt it stays in the notes, where it gives nothing away."""

import re

from markdown_it import MarkdownIt

from vtt.readers.adventures import signs

_MARKDOWN = MarkdownIt("commonmark").disable("inline")
_ALOUD = (
    r"read[- ]?(?:aloud|out)(?: text)?|boxed(?: text)?|box text|player(?:s|s'|'s)? (?:text|description)|to the players"
)
_LABEL = re.compile(rf"(?i)[#*_ ]*(?:{_ALOUD})(?:[*_]*:[*_]*|[*_]*(?=\n|$))\s*")
_CALLOUT = re.compile(r"\[!([\w -]{1,30})\][+-]?(.*)\n?")
_CUE = re.compile(r"(?i)\bread\b.{0,40}\b(?:aloud|following|this|players)\b.{0,60}:\W*$")
_LATER = re.compile(r"(?i)\b(?:if|should|once|after|unless|when(?! (?:\w+ ){1,4}(?:enter|arrive|approach|reach)))\b")
_FOR_THE_GM = re.compile(
    r"(?i)^\W*(?:[\w' ]{1,25}[*_]*:|(?:note|tip|gm|dm)\b)|\b(?:\d*d\d+|PCs?|GM|DM|referee|save vs|saving throw|DC \d+"
    r"|the (?:players|party|characters)|secret door|\d-in-\d)\b"
)
_ITALIC = re.compile(r"([*_])(?![*_ ])((?:(?!\1).|\n){30,})\1")
_PICTURE = re.compile(r"!\[[^\n]*[\])]")


def split_boxed(text: str) -> tuple[str, str]:
    """What is read aloud on entering, and the rest."""
    lines = text.split("\n")
    blocks = [token.map for token in _MARKDOWN.parse(text) if token.level == 0 and token.map]
    above, seen = "", 0
    for first, end in blocks:
        block = "\n".join(lines[first:end]).strip()
        if _PICTURE.fullmatch(block):
            continue
        if (aloud := _aloud(block, above, seen)) and not _PICTURE.search(aloud):
            rest = "\n".join(lines[:first]).rstrip() + "\n\n" + "\n".join(lines[end:]).strip("\n")
            return re.sub(r"(?<=\S) *\n(?=[^\s*-])", " ", aloud).strip(), rest.strip()
        above, seen = block, seen + (2 if block.startswith("#") else 1)
    return "", text


def _aloud(block: str, above: str, seen: int) -> str:
    """`seen` is how far into the room it is."""
    quoted = block.startswith(">")
    text = re.sub(r"(?m)^ *> ?", "", block) if quoted else block
    if _LATER.search(re.split(r"[.!?]\s", above)[-1]) and above.rstrip("*_").endswith(":"):
        return ""
    marked = bool(_LABEL.fullmatch(above) or _CUE.search(above[-200:]))
    if callout := _CALLOUT.match(text):
        marked = bool(re.search(rf"(?i){_ALOUD}", callout[0]))
        if not marked and callout[1].lower() not in ("quote", "cite", "description"):
            return ""
        text = (callout[2].strip() + "\n\n" if not _LABEL.fullmatch(callout[2]) else "") + text[callout.end() :]
    elif label := _LABEL.match(text):
        marked, text = True, text[label.end() :]
    italic = _ITALIC.fullmatch(text.strip())
    text = italic[2] if italic else text
    if marked:
        return text.strip()
    introduced = above.rstrip("*_").endswith(":")  # an inscription or a letter, which has yet to be found
    is_box = (quoted and seen <= 1) or (italic and not seen)
    return text.strip() if is_box and not (introduced or _FOR_THE_GM.search(text) or signs.has_figures(text)) else ""
