"""The cases of deleting a character or a homebrew entry."""

from tests.web.cases import case, on


def assassin(w):
    w.do("gm", "save_class", name="Assassin", like="thief")
    return next(reversed(w.game.book.classes))


case("delete_character", on("ann", "Cleo"))
case("delete_homebrew", lambda w: ("gm", {"entry": assassin(w)}))
