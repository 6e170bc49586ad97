"""A campaign's own conditions."""

from typing import Annotated

from msgspec import Meta, json
from msgspec.structs import replace

from rules.effects.catalogue import condition_kinds
from rules.effects.vetting import check_effects, tags_in
from rules.refusal import Refusal
from rules.state.afflictions import ConditionKind
from rules.state.book import Book
from rules.state.effects import Effects, Ending, Faculty
from rules.table.command import Command, Id, Name, Words
from rules.table.table import Table
from rules.table.wording import listed

MOST_CONDITIONS = 200


class SaveCondition(Command):
    """Add a condition to the book, or replace the `existing` one. Creatures that already have it keep it as it was."""

    name: Name
    existing: Id = ""
    text: Annotated[str, Meta(max_length=2_000)] = ""
    bars: Annotated[tuple[Faculty, ...], Meta(max_length=20)] = ()
    ends: Annotated[tuple[Ending, ...], Meta(max_length=20)] = ()
    tags: Words = ""
    effects: Effects = ()

    def run(self, t: Table) -> None:
        known = condition_kinds(t.book)
        if self.existing and self.existing not in known:
            raise Refusal("There is no such condition to edit. Leave out `existing` to add one.")
        if any(each.name.casefold() == self.name.casefold() and key != self.existing for key, each in known.items()):
            raise Refusal(f"The name {self.name} is taken. Choose another, or edit that one.")
        if not self.existing and len(t.book.conditions) >= MOST_CONDITIONS:
            raise Refusal(f"A campaign holds {MOST_CONDITIONS} conditions of its own. Delete some first.")
        if not all(effect.lasts for effect in self.effects):
            raise Refusal("A condition's effects come each round or when it ends, and not at once.")
        check_effects(t, self.effects)
        kind = replace(
            known.get(self.existing) or ConditionKind(name=self.name),
            name=self.name,
            text=self.text,
            bars=tuple(dict.fromkeys(self.bars)),
            ends=tuple(dict.fromkeys(self.ends)),
            tags=tags_in(self.tags),
            effects=self.effects,
        )
        t.game.book = replace(t.book, conditions={**t.book.conditions, self.existing or f"own_{t.token()}": kind})
        t.say(
            f"The condition {kind.name} is {'changed' if self.existing else 'added'}.", kind="edit", rule="conditions"
        )


class DeleteCondition(Command):
    """Delete one of the campaign's own conditions. One of the book's goes back to what it was."""

    entry: Id

    def check_allowed(self, t: Table) -> None:
        own = t.book.conditions.get(self.entry)
        if not own:
            raise Refusal("That is not among this campaign's conditions.")
        if self.entry not in condition_kinds(Book(t.book.preset)) and (users := _users(t, self.entry)):
            raise Refusal(f"{own.name} is still in use: see {listed(users[:5])}.")

    def run(self, t: Table) -> None:
        name, others = t.book.conditions[self.entry].name, dict(t.book.conditions)
        del others[self.entry]
        t.game.book = replace(t.book, conditions=others)
        outcome = "as the book has it again" if self.entry in condition_kinds(t.book) else "deleted from the homebrew"
        t.say(f"{name} is {outcome}.", kind="edit")


def _users(t: Table, key: str) -> list[str]:
    """Whatever has an effect that imposes it."""
    game = t.game
    holders: list[tuple[str, object]] = [(each.title, each) for each in game.roster()]
    holders += [(each.name, each) for each in (*game.library.values(), *t.book.conditions.values())]
    holders += [(each.name, each) for spell, each in t.book.spells.items() if spell not in t.book.deleted]
    holders += [("the stash", game.stash), *((each.name, each) for each in game.encounters.values())]
    return [name for name, holder in holders if b'"condition":' + json.encode(key) in json.encode(holder)]
