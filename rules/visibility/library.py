"""The library, as far as a reader may see it."""

from msgspec import Struct

from rules.state.crawl import Draw
from rules.state.game import Game
from rules.state.library import Library, Note, Prepared
from rules.state.looks import Look
from rules.table.table import Person
from rules.visibility.memo import Memo


class Handout(Struct):
    """A note, without who else has been shown it."""

    id: str
    name: str
    text: str
    pictures: tuple[str, ...]


class LibraryView(Struct, omit_defaults=True):
    handouts: list[Handout] = []
    # The GM's.
    entries: dict[str, Prepared] = {}
    looks: dict[str, Look] = {}
    drawn: Draw | None = None


def library_view(game: Game, reader: Person, memo: Memo) -> LibraryView:
    if reader.gm:
        return LibraryView(entries=game.library, looks=game.looks, drawn=game.watch.drawn)
    return memo(_handouts, memo(_shown, game.library), reader.seat)


def _handouts(shown: list[tuple[Note, Handout]], seat: str) -> LibraryView:
    return LibraryView([handout for note, handout in shown if note.is_shown_to(seat)])


def _shown(library: Library) -> list[tuple[Note, Handout]]:
    notes = [each for each in library.values() if type(each) is Note and (each.everyone or each.seats)]
    notes.sort(key=lambda each: (each.name.casefold(), each.id))
    return [(each, Handout(each.id, each.name, each.text, each.pictures)) for each in notes]
