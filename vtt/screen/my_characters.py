"""A player's characters as the lobby shows them: only what a grave would say, which the whole table may know."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.options import PRESETS
from rules.state.book import Book
from rules.visibility.rows import state
from rules.visibility.sheets import Grave, grave
from vtt.models import Seat
from vtt.storage.played import MOST_LISTED, Gathered, Played, played_by

RULES = {preset: words.partition(":")[0] for preset, words in PRESETS.items()}


class CharacterCard(NamedTuple):
    seat: Seat
    face: Grave
    game: str
    where: str
    state: str
    is_kept: bool  # in a folder
    is_buried: bool
    is_gone: bool  # dead or retired
    tables: list[Seat]  # those that it could be brought to


class MyCharacters(NamedTuple):
    groups: dict[str, list[CharacterCard]]
    is_cut_short: bool


def tables_for(book: Book, seats: Sequence[Seat], gathered: Gathered) -> list[Seat]:
    games = {seat: each.choice("game") for seat, each in gathered.books.items()}
    return [seat for seat in seats if not seat.campaign.is_folder and games.get(seat.id) == book.choice("game")]


def card_of(played: Played, tables: list[Seat]) -> CharacterCard:
    seat, book, creature = played
    face, is_kept = grave(book, creature), seat.campaign.is_folder
    fate = f"Slain by {face.cause}" if face.cause else "Retired" * creature.buried
    return CharacterCard(
        seat,
        face,
        book.choice("game"),
        where=RULES[book.preset] if is_kept else seat.campaign.name,
        state=fate or state(book, creature).capitalize(),
        is_kept=is_kept,
        is_buried=creature.buried,
        is_gone=bool(fate),
        tables=tables if is_kept else [],
    )


def cards_of(seats: Sequence[Seat]) -> list[CharacterCard]:
    gathered = played_by(seats)
    tables = {seat.id: tables_for(gathered.books[seat.id], seats, gathered) for seat in _folders(seats, gathered)}
    return [card_of(each, tables.get(each.seat.id, [])) for each in gathered.characters]


def _folders(seats: Sequence[Seat], gathered: Gathered) -> list[Seat]:
    return [seat for seat in seats if seat.campaign.is_folder and seat.id in gathered.books]


def my_characters(seats: Sequence[Seat]) -> MyCharacters:
    cards = cards_of(seats)
    groups = {
        "At a table": [each for each in cards if not each.is_kept and not each.is_gone],
        "At home": [each for each in cards if each.is_kept],
        "Dead and retired": [each for each in cards if each.is_gone],
    }
    return MyCharacters({title: group for title, group in groups.items() if group}, len(cards) >= MOST_LISTED)
