"""The rule reference: each rule in our own words, shown where a campaign's options put it in force."""

from functools import cache

from msgspec import Struct
from msgspec.structs import replace

from rules.data_files import load
from rules.state.book import Book


class Rule(Struct, frozen=True):
    slug: str
    title: str
    group: str
    text: str
    # In place of the text, where that speaks of what only B/X has.
    in_three_d6: str = ""
    rulings: tuple[str, ...] = ()
    # Those that speak of what only B/X has.
    bx_rulings: tuple[str, ...] = ()
    # In force where any of these options has one of its listed choices. Always, if there are none.
    when: dict[str, tuple[str, ...]] = {}
    # What holds where it is not.
    otherwise: str = ""
    game: str = ""
    # The other game's slugs, which shared procedures cite, that this rule answers for.
    stands_for: tuple[str, ...] = ()

    def in_force(self, book: Book) -> bool:
        return not self.when or any(book.choice(option) in choices for option, choices in self.when.items())


@cache
def all_rules() -> dict[str, Rule]:
    return {rule.slug: rule for rule in load("reference.toml", list[Rule], "rule")}


def rules_of(book: Book) -> list[Rule]:
    game = book.choice("game")
    rules = (rule for rule in all_rules().values() if rule.game in ("", game))
    if game == "bx":
        return [replace(rule, rulings=rule.rulings + rule.bx_rulings) for rule in rules]
    return [replace(rule, text=rule.in_three_d6 or rule.text) for rule in rules]
