"""Monsters whose figures are YAML: a note's front matter, or the blocks of Obsidian's Fantasy Statblocks."""

import re

from markdown_it import MarkdownIt
from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError
from ruamel.yaml.tokens import AliasToken

from rules.refusal import Refusal
from vtt.readers.findings import MOST_FINDINGS, Monster
from vtt.readers.markup import FRONT_MATTER, body_of
from vtt.readers.monsters.figures import monster_from
from vtt.readers.monsters.labels import field_of
from vtt.readers.numbers import DICE
from vtt.readers.text import tidy, unmarked

LONGEST_BLOCK = 20_000
_MARKDOWN = MarkdownIt().disable("inline")
_FENCE = re.compile(r"(?:```|~~~) ?(?:statblock|ya?ml)\b")
_MOST_ENTRIES = 50
# The most used layout for these games is French.
_KEYS = {"jds": "saves", "moral": "morale", "nbr": "appearing", "loot": "treasure", "alignement": "alignment"}
_KEYS |= {
    "speed": "move",
    "monster": "name",
    "title": "name",
    "description": "notes",
    "desc": "notes",
    "subtype": "notes",
}
_FOR_THE_PLUGIN = re.compile(
    r"layout|image|.*columns?.*|tags|aliases|statblock|roll .*|css.*|obsidian.*|modifier|stats|dice|share|bestiary"
)


def read_vault_note(text: str, title: str = "") -> list[Monster]:
    """`text` is as it came, since indentation matters. `title` is the note's, for a monster with no other name."""
    text = "\n".join(text.splitlines())
    front = FRONT_MATTER.match(text)
    if not front and not _FENCE.search(text):
        return []
    tidy(text)  # for its limits
    lines = text[front.end() if front else 0 :].split("\n")
    shared = _front_matter(front[1]) if front else {}
    blocks: list[dict[str, object]] = []
    for token in _MARKDOWN.parse("\n".join(lines)):
        if token.type == "fence" and token.map and _FENCE.match(f"```{token.info}") and len(blocks) <= MOST_FINDINGS:
            blocks.append(_mapping(token.content) if "statblock" in token.info else _front_matter(token.content))
            lines[slice(*token.map)] = [""] * (token.map[1] - token.map[0])
    prose = [unmarked(line.strip()) for line in body_of(tidy("\n".join(lines))).split("\n") if re.search(r"\w", line)]
    heading = next((line.strip("# ") for line in prose if line.startswith("#") and "this.file" not in line), title)
    found = [fields for block in blocks or [{}] if _has_figures(fields := _fields(shared | block))]
    if found:
        found[-1]["notes"] += "".join(f"\n{line}" for line in prose if not line.startswith("# "))
    return [_monster({"name": heading} | fields) for fields in found]


def _monster(fields: dict[str, str]) -> Monster:
    is_basic_fantasy = fields.pop("layout", "")
    return monster_from(fields, "basic fantasy" if is_basic_fantasy else "")


def _has_figures(fields: dict[str, str]) -> bool:
    return bool(fields.keys() & {"ac", "aac", "hd"})


def _mapping(source: str) -> dict[str, object]:
    if len(source) > LONGEST_BLOCK:
        raise Refusal(f"A stat block in YAML may have {LONGEST_BLOCK:,} characters.")
    # This loader leaves every value as text, so that 1-1 or 010 stays as it was written.
    loader = YAML(typ="base", pure=True)
    loader.allow_duplicate_keys = True
    try:
        # An alias lets a few lines stand for millions of values.
        if re.search(r"[\s\[{,]&\S", source) and any(isinstance(each, AliasToken) for each in YAML().scan(source)):
            raise Refusal("That stat block uses YAML aliases, such as *name, which are not read. Write the values out.")
        found = loader.load(source)
    except (YAMLError, RecursionError) as error:
        mark = getattr(error, "problem_mark", None)
        where = f" at its line {mark.line + 1}" if mark else ""
        raise Refusal(f"That stat block is not valid YAML{where}. Quote any value that holds a colon.") from None
    return found if isinstance(found, dict) else {}


def _front_matter(source: str) -> dict[str, object]:
    """It is often about something else, so it need be valid only if it has figures."""
    if re.search(r"(?im)^(?:a?ac|hd|armou?r.?class|hit.?dice):", source):
        return _mapping(source)
    name = re.search(r"(?im)^name: *[\"']?(.*?)[\"']? *$", source[:LONGEST_BLOCK])
    return {"name": name[1]} if name else {}


def _plain(value: object, depth: int = 0) -> str:
    if isinstance(value, str):
        return unmarked(body_of(tidy(value))) if depth == 0 else tidy(value[:500])
    if depth > 1:
        return ""
    if isinstance(value, dict):
        return ", ".join(f"{key} {_plain(each, depth + 1)}" for key, each in list(value.items())[:_MOST_ENTRIES])
    entries = value[:_MOST_ENTRIES] if isinstance(value, list) else []
    return ", ".join(_plain(each, depth + 1) for each in entries)


def _described(value: object) -> list[tuple[str, str]]:
    """Traits and actions are lists of a name and a description."""
    entries = value[:_MOST_ENTRIES] if isinstance(value, list) else []
    return [
        (_plain(each.get("name")), _plain(each.get("desc")))
        for each in entries
        if isinstance(each, dict) and "name" in each
    ]


def _fields(block: dict[str, object]) -> dict[str, str]:
    fields: dict[str, str] = {}
    notes: list[tuple[str, str]] = []
    actions: list[tuple[str, str]] = []
    for key, value in block.items():
        words = re.sub(r"[_-]|(?<=[a-z])(?=[A-Z])", " ", key).lower()
        field = _KEYS.get(words) or field_of(words) or field_of(words.upper()) or words
        if field == "layout" and re.search(r"(?i)bfrpg|basic fantasy", _plain(value)):
            fields["layout"] = "basic fantasy"
        elif described := _described(value):
            (actions if field in ("actions", "attacks") else notes).extend(described)
        elif field == "notes":
            notes.append(("", _plain(value)))
        elif not _FOR_THE_PLUGIN.fullmatch(field) and (text := _plain(value)):
            # A link to a page of treasure types shows the type last.
            fields[field] = text.rpartition("|")[2]
    if actions and not fields.get("damage") and not re.search(DICE, fields.get("attacks", "")):
        fields["attacks"] = ", ".join(_attack(*each) for each in actions)
    notes += [(name, text) for name, text in actions if len(text) > 40]
    return fields | {"notes": "\n".join(": ".join(filter(None, each)) for each in notes)}


def _attack(name: str, text: str) -> str:
    dice = [
        each for each in re.findall(rf"(?<![\w-])(?=\d*d\d){DICE}", text, re.I) if not re.match(r"(?i)1?d20\b", each)
    ]
    return f"{name} ({' + '.join(dice)})" if dice else name
