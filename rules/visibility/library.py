"""The library, as far as a reader may see it."""

from msgspec import Struct

from rules.state.game import Game
from rules.table.table import Person
from rules.visibility.memo import Memo


class LibraryView(Struct):
    pass


def library_view(game: Game, reader: Person, memo: Memo) -> LibraryView:
    return LibraryView()
