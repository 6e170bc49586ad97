"""A note as HTML. Raw HTML stays text, and the only pictures are the note's own."""

import re
from collections.abc import Sequence
from functools import lru_cache

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore, inline
from markdown_it.token import Token
from markupsafe import Markup

_MARKDOWN = MarkdownIt("js-default", {"breaks": True})
# Each "[" is searched as deep as things may nest. Lists keep the library's 100 levels, and a line's brackets get 10.
_WITHIN_A_LINE = MarkdownIt("js-default", {"maxNesting": 10})
_MARKDOWN.core.ruler.at("inline", lambda state: inline(StateCore(state.src, _WITHIN_A_LINE, state.env, state.tokens)))
# It lists its rules at the first use, and a second thread that met the list half made could loop for ever.
_MARKDOWN.parse("text")
# How Obsidian and GitHub begin a box: "> [!danger] A trap".
CALLOUT = re.compile(r"\[!([\w -]{1,30})\][+-]? *")
_PICTURE = Markup('<a class="picture" href="{0}" target="_blank"><img src="{0}" alt="{1}"></a>')


@lru_cache(maxsize=64)
def note_html(text: str, pictures: tuple[str, ...]) -> Markup:
    """`![words](2)` stands for the second of `pictures`. Those that the text does not place come after it."""
    return tokens_html(note_tokens(text), pictures)


def note_tokens(text: str) -> list[Token]:
    """A callout loses its mark, and its kind is kept in the quotation's `info`."""
    tokens = _MARKDOWN.parse(text)
    for box, line in zip(tokens, tokens[2:], strict=False):
        first = line.children[0] if box.type == "blockquote_open" and line.children else None
        if first and first.type == "text" and (mark := CALLOUT.match(first.content)):
            box.info = mark[1].lower()
            first.content = first.content[mark.end() :] or mark[1].capitalize()
    return tokens


def tokens_html(tokens: list[Token], pictures: tuple[str, ...]) -> Markup:
    numbered = {str(number): address for number, address in enumerate(pictures, 1)}
    placed = set()
    for token in every_token(tokens):
        if token.type == "image":
            number = str(token.attrs["src"])
            placed.add(number)
            token.type, token.children = "html_inline", None
            token.content = _picture(numbered.get(number), token.content)
        elif token.type == "link_open":
            token.attrs |= {"target": "_blank", "rel": "noopener noreferrer"}
        # The pages' policy forbids inline styles, which is how a table's columns are aligned.
        elif style := token.attrs.pop("style", None):
            token.attrs["class"] = str(style).replace(":", "-")
    rest = [_picture(address, f"Picture {number}") for number, address in numbered.items() if number not in placed]
    return Markup(_MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {})) + Markup().join(rest)


def every_token(tokens: Sequence[Token]) -> list[Token]:
    return [each for token in tokens for each in (token, *(token.children or ()))]


def _picture(address: str | None, words: str) -> Markup:
    return (
        _PICTURE.format(address, words or "A picture") if address else Markup("<i>[{}]</i>").format(words or "picture")
    )
