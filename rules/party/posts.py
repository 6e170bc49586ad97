"""A post's voice, its readers and its inline rolls."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from rules.dice import Formula
from rules.dice.line import is_roll, read_roll
from rules.log import EVERYONE, Audience, Entry, InlineRoll, Post
from rules.looks.appearance import look_of
from rules.refusal import Forbidden, Refusal
from rules.table.table import Table
from rules.table.wording import roll_result

MOST_ROLLS = 20
# It stands where a roll was typed. No command may hold a control character, and Markdown has no way to write this one.
ROLL_MARK = "\x02"
# An escaped bracket and a code span come first, so that what they hold is passed over.
_BRACKETS = re.compile(
    r"\\[\\\[`]|`[^`\n]+`|\[\[(?P<dice>(?:[^\[\]\n]|\[[^\[\]\n]*\])+)\]\](?:\{(?P<label>[^{}\n]{1,100})\})?"
)
_MEANT_AS_DICE = re.compile(r"^\s*/|(?<![a-z])d[\d%]", re.I)


class TypedRoll(NamedTuple):
    typed: str  # brackets, label and all
    dice: str
    label: str

    def formula(self) -> Formula:
        try:
            if self.dice.startswith("/") and not is_roll(self.dice):
                raise Refusal("Write the dice alone, as in [[1d20+2]].")
            formula, audience, repeats = read_roll(self.dice)
            if audience != "public":
                raise Refusal("Whoever reads a post sees its rolls. Make a secret one in the say box.")
            if repeats > 1:
                raise Refusal("Give each roll brackets of its own.")
        except Refusal as refusal:
            raise Refusal(f"{self.typed[:60]} cannot be rolled. {refusal.message}") from None
        return formula


def find_rolls(markdown: str) -> tuple[str, list[TypedRoll]]:
    """The text with each roll's number between two marks, and the rolls. Other words in brackets stay as they are."""
    rolls: list[TypedRoll] = []

    def mark(found: re.Match[str]) -> str:
        if not found["dice"] or not _MEANT_AS_DICE.search(found["dice"]):
            return found[0]
        rolls.append(TypedRoll(found[0], found["dice"].strip(), (found["label"] or "").strip()))
        return f"{ROLL_MARK}{len(rolls) - 1}{ROLL_MARK}"

    return _BRACKETS.sub(mark, markdown), rolls


def checked_rolls(markdown: str) -> list[tuple[str, Formula, str]]:
    """Each as it was typed, with its formula and its name."""
    rolls = find_rolls(markdown)[1]
    if len(rolls) > MOST_ROLLS:
        raise Refusal(f"A post may have {MOST_ROLLS} rolls.")
    formulas = [each.formula() for each in rolls]
    return [
        (each.typed, formula, each.label or formula.label or str(formula))
        for each, formula in zip(rolls, formulas, strict=True)
    ]


def require_same_rolls(post: Post, markdown: str) -> None:
    made = [each.typed for each in post.rolls]
    if [each.typed for each in find_rolls(markdown)[1]] == made:
        return
    if not made:
        raise Refusal("An edit cannot add a roll. Make it in a new post.")
    raise Refusal(f"An edit cannot add, change, move or remove a roll. Keep these, in this order: {' '.join(made)}")


def _readers(t: Table, to: Sequence[str] | None) -> tuple[Audience, str]:
    """As with a whisper, the GM reads a private post only if it is written to them."""
    if to is None:
        return EVERYONE, ""
    others = [person for person in t.people if person.seat in to and person.seat != t.actor.seat]
    if not set(to) <= {person.seat for person in t.people}:
        raise Refusal("Nothing was posted: someone that it is for is not at the table.")
    if not others:
        raise Refusal("Nothing was posted. Choose who it is for.")
    seats = (t.actor.seat, *(person.seat for person in others))
    return Audience(seats=seats), f"to {', '.join(person.name for person in others)}"


def _speaker(t: Table, post: Post, creature: str, npc: str) -> str:
    if npc and not t.actor.gm:
        raise Forbidden("Only the GM can post as an NPC.")
    if npc and creature:
        raise Refusal("Post as a character or as an NPC, not both.")
    if not creature:
        return npc or t.actor.name
    character = t.controlled(creature)
    if not character.is_character or character.hidden:
        raise Refusal("That is not one of the party. To post as anyone else, give their name as an NPC.")
    look = look_of({}, character, t.profile(character).summary)
    post.portrait, post.emblem = look.picture, look.emblem
    return character.title


def write_post(t: Table, markdown: str, words: str, *, creature: str, npc: str, to: Sequence[str] | None) -> None:
    """`words` is the text without its formatting. It never holds a result, so none can be forged in it."""
    audience, aside = _readers(t, to)
    post = Post(markdown, t.actor.seat, t.actor.name, in_character=bool(creature or npc))
    speaker = _speaker(t, post, creature, npc)
    for typed, formula, name in checked_rolls(markdown):
        roll = t.roll(formula, own=True, name=name[:100])
        post.rolls.append(InlineRoll(typed, name, roll_result(roll), roll.working))
    entry = Entry(audience=audience, kind="post", text=words, speaker=speaker, aside=aside, about=creature, post=post)
    entry.working = [f"{each.typed}: {each.working} = {each.result}" for each in post.rolls]
    entry.story = post.in_character and audience.everyone
    t.entries.append(entry)
