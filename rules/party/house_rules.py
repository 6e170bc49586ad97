"""Changing a campaign's options."""

from msgspec.structs import replace

from rules.options import OPTIONS, PRESETS, WHOLE_EXPEDITION
from rules.refusal import Refusal
from rules.state.book import Book
from rules.table.command import Command, Id
from rules.table.table import Table


class SetOptions(Command):
    """Change options one by one, or fill them all in from a `preset`."""

    options: dict[Id, Id] = {}
    preset: Id = ""

    def check_allowed(self, t: Table) -> None:
        self.new_book(t)

    def new_book(self, t: Table) -> Book:
        old = t.book
        if self.preset and self.preset not in PRESETS:
            raise Refusal(f"The presets are {', '.join(PRESETS)}.")
        kept = {key: value for key, value in old.changes.items() if key in WHOLE_EXPEDITION}
        new = replace(old, preset=self.preset, changes=kept) if self.preset else old
        for key, value in self.options.items():
            new = _with(new, key, value)
        if new.choice("game") != old.choice("game"):
            raise Refusal("A campaign cannot change its game. Start another for that.")
        if new.choice("zero-hp") != old.choice("zero-hp"):
            t.rely_on_everyone()
            if any(creature.fall for creature in t.game.active() if not creature.hidden):
                raise Refusal("The rule for 0 HP cannot change while someone is down.", rule="falling")
        return new

    def run(self, t: Table) -> None:
        old, new = t.book, self.new_book(t)
        t.game.book = new
        changed = [option for option in OPTIONS.values() if new.choice(option.key) != old.choice(option.key)]
        lines = [f"{option.label}: {option.choices[new.choice(option.key)]}" for option in changed]
        if len(changed) == 1:
            t.say(f"House rule changed. {lines[0]}.", kind="edit", rule=changed[0].rule)
        elif new != old:
            t.say("The house rules change.", kind="edit", working=lines)


def _with(book: Book, key: str, value: str) -> Book:
    option = OPTIONS.get(key)
    if not option or key == "game" or book.choice("game") not in option.games:
        raise Refusal(f"This campaign has no option “{key}”.")
    if value not in option.choices_in(book.choice("game")):
        raise Refusal(f"{option.label} is one of: {', '.join(option.choices_in(book.choice('game')))}.")
    changes = {**book.changes, key: value}
    if value == option.presets[book.preset]:
        del changes[key]
    return replace(book, changes=changes)
