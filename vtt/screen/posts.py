"""A post's Markdown as HTML, and as plain words."""

import re
from collections.abc import Sequence
from functools import lru_cache

from markdown_it.token import Token
from markupsafe import Markup, escape

from rules.log import InlineRoll, Post
from rules.party.posts import ROLL_MARK, checked_rolls, find_rolls
from rules.refusal import Refusal
from vtt.screen.markdown import every_token, note_tokens, tokens_html

MOST_PICTURES = 10
# A few lines can describe a table with thousands of empty cells.
MOST_TOKENS = 5_000
_MARKED = re.compile(rf"{ROLL_MARK}(\d{{1,4}}){ROLL_MARK}")
_PICTURE_ID = re.compile(r"[0-9a-f]{32}")
_PICTURE_SOURCE = re.compile(r"(!\[[^\[\]]*\]\()(\w{1,32})(?=\))")
_TEXT = {"text": "{}", "code_inline": "<code>{}</code>", "fence": "<pre>{}</pre>", "code_block": "<pre>{}</pre>"}
_ROLLED = Markup('<span class="inline-roll" title="{0.working}">{0.name} <b>{0.result}</b></span>')


def _pictures(tokens: list[Token]) -> list[str]:
    sources = (str(each.attrs["src"]) for each in every_token(tokens) if each.type == "image")
    return [*dict.fromkeys(filter(_PICTURE_ID.fullmatch, sources))]


def _with_sources(markdown: str, sources: dict[str, str]) -> str:
    return _PICTURE_SOURCE.sub(lambda found: found[1] + sources.get(found[2], found[2]), markdown)


def with_picture_ids(markdown: str, pictures: Sequence[str]) -> str:
    """As it is stored. In the composer, `![A map](2)` stands for the second of `pictures`, as it does in a note."""
    if not all(map(_PICTURE_ID.fullmatch, pictures)):
        raise Refusal("Each of `pictures` is a picture's id.")
    return _with_sources(markdown, {str(number): each for number, each in enumerate(pictures, 1)})


def with_picture_numbers(markdown: str) -> tuple[str, list[str]]:
    """As the composer shows it."""
    pictures = _pictures(note_tokens(markdown))
    return _with_sources(markdown, {each: str(number) for number, each in enumerate(pictures, 1)}), pictures


def checked_pictures(markdown: str) -> list[str]:
    """The ids of the pictures that it places, as in `![A map](id)`. Refuses a text that is too much to show."""
    tokens = note_tokens(find_rolls(markdown)[0])
    if len(every_token(tokens)) > MOST_TOKENS:
        raise Refusal("That has too much formatting for one post. Make it two.")
    pictures = _pictures(tokens)
    if max(len(pictures), len(_PICTURE_SOURCE.findall(markdown))) > MOST_PICTURES:
        raise Refusal(f"A post may have {MOST_PICTURES} pictures.")
    return pictures


def _words_of(token: Token) -> str:
    if token.type == "image":
        return f"[Picture: {token.content}]" if token.content else "[Picture]"
    if token.type == "inline":
        return "".join(map(_words_of, token.children or ()))
    if token.type in ("paragraph_close", "heading_close"):
        return "\n" if token.hidden else "\n\n"
    breaks = {"softbreak": "\n", "hardbreak": "\n", "tr_close": "\n", "th_close": " ", "td_close": " "}
    return breaks.get(token.type, token.content)


def post_words(markdown: str) -> str:
    """For searches, notices, the recap and spreadsheets. A roll stays as it was typed."""
    marked, rolls = find_rolls(markdown)
    typed = {str(place): each.typed for place, each in enumerate(rolls)}
    words = _MARKED.sub(lambda found: typed.pop(found[1], ""), "".join(map(_words_of, note_tokens(marked))))
    return re.sub(r"[\x00-\x08\x0b-\x1f]", "", words).strip()


@lru_cache(maxsize=256)
def _html(markdown: str, rolls: tuple[InlineRoll, ...]) -> Markup:
    tokens = note_tokens(find_rolls(markdown)[0])
    pictures = _pictures(tokens)
    unplaced = {str(place): _ROLLED.format(each) for place, each in enumerate(rolls)}
    for token in every_token(tokens):
        if token.type in _TEXT and ROLL_MARK in token.content:
            html = _MARKED.sub(lambda found: unplaced.pop(found[1], ""), str(escape(token.content)))
            token.type, token.content = "html_inline", _TEXT[token.type].format(html)
        elif token.type == "image":
            source = str(token.attrs["src"])
            token.attrs["src"] = pictures.index(source) + 1 if source in pictures else ""
        # The log is no place for the page's own headings.
        elif token.type in ("heading_open", "heading_close"):
            token.tag, token.attrs = "p", {"class": "heading"} if token.nesting == 1 else {}
    return Markup(_MARKED.sub("", tokens_html(tokens, tuple(f"picture/{each}" for each in pictures))))


def post_html(markdown: str, rolls: Sequence[InlineRoll]) -> Markup:
    """A result comes only from `rolls`. Markdown can hide where one was typed, so a post lists them all as well."""
    return _html(markdown, tuple(rolls))


def unrolled(markdown: str) -> Post:
    """For a preview. It refuses the text that posting would."""
    checked_pictures(markdown)
    rolls = [InlineRoll(typed, name, "?", "Rolled when you post") for typed, _, name in checked_rolls(markdown)]
    return Post(markdown, "", "", rolls=rolls)
