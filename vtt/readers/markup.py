"""What a notes program such as Obsidian puts around a text."""

import re

from vtt.readers.numbers import DICE

FRONT_MATTER = re.compile(r"\A\s*---[ \t]*\n([\w -]+:.*?\n)---[ \t]*(?:\n|\Z)", re.S)
_BLOCK_ID = re.compile(r"(?:^| )\^[\w-]{1,60}$", re.M)
_WIKILINK = re.compile(rf"\[\[(?!/r |\(?{DICE})(?:[^\[\]|\n]{{0,200}}\|)?([^\[\]|\n]{{1,200}})\]\]")
_ROLLER = re.compile(r"^`dice: ?\[\[[^`\n]{0,200}`$|`dice(?:-mod)?: ?([^`|\n]{1,60})[^`\n]{0,40}`", re.M)
_CALLOUT = re.compile(r"^((?:> ?)+)\[![\w|-]{1,40}\][+-]? ?", re.M)


def body_of(text: str, link: str = r"\1") -> str:
    """Without front matter, block ids, dice buttons and callouts' marks. `link` is what stands for a [[link]]."""
    text = _ROLLER.sub(r"\1", _BLOCK_ID.sub("", FRONT_MATTER.sub("", text)))
    return _WIKILINK.sub(link, _CALLOUT.sub(r"\1", text))
