"""What a paste holds that the campaign already has, so that pasting a page again need not double it."""

from rules.visibility import View
from vtt.screen.previews.cards import Card


def in_library(view: View, cards: list[Card]) -> list[str]:
    entries = view.library.entries.values() if view.library else ()
    return _among(cards, {(each.kind, each.name.casefold()) for each in entries})


def in_party(view: View, cards: list[Card]) -> list[str]:
    return _among(cards, {("character", row.name.casefold()) for row in view.sides[0].rows})


def _among(cards: list[Card], known: set[tuple[str, str]]) -> list[str]:
    names = [(card.kind, str(card.fields["name"])) for card in cards]
    return list(dict.fromkeys(name for kind, name in names if (kind, name.casefold()) in known))
