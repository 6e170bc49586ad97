"""The library, as far as a reader may see it."""

from msgspec import Struct

from rules.state.game import Game
from rules.state.library import Prepared
from rules.table.table import Person
from rules.visibility.memo import Memo


class LibraryView(Struct):
    entries: dict[str, Prepared] = {}  # the GM's


def library_view(game: Game, reader: Person, memo: Memo) -> LibraryView:
    return LibraryView(game.library if reader.gm else {})
