"""The characters that some seats play, read in two queries and without opening their campaigns."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from rules.state import things
from rules.state.book import Book
from rules.state.creature import Creature
from vtt import formats
from vtt.models import Character, Seat, Thing

MOST_LISTED = 500


class Played(NamedTuple):
    seat: Seat
    book: Book
    creature: Creature


class Gathered(NamedTuple):
    books: dict[str, Book]  # by seat
    characters: list[Played]  # those in play first, and the newest first


def played_by(seats: Sequence[Seat]) -> Gathered:
    """The seats come with their campaigns. One in an older format is upgraded in memory; a newer one is left out."""
    readable = [seat for seat in seats if 1 <= seat.campaign.format <= formats.FORMAT]
    campaigns = [seat.campaign_id for seat in readable]
    books = dict(Thing.objects.filter(campaign_id__in=campaigns, key="book").values_list("campaign_id", "data"))
    # A quotation mark within someone's text is escaped, so only the field itself matches.
    rows = Character.objects.filter(owner__in=readable, sheet__isnull=False).exclude(sheet__contains='"deleted":true')
    newest = rows.order_by("-in_play", "-id").values_list("owner_id", "key", "sheet")[:MOST_LISTED]
    listed = [(owner, things.creature_key(key), sheet or "") for owner, key, sheet in newest]
    sheets: dict[str | None, dict[str, str]] = defaultdict(dict)
    for owner, key, sheet in listed:
        sheets[owner][key] = sheet
    gathered, found = Gathered({}, []), {}
    for seat in readable:
        texts = {"book": books[seat.campaign_id], **sheets[seat.id]}
        for upgrade in formats.upgrades_from(seat.campaign.format):
            texts = upgrade.of_game(texts)
        book = gathered.books[seat.id] = things.from_image("book", texts["book"])
        for key in sheets[seat.id].keys() & texts.keys():
            found[seat.id, key] = Played(seat, book, things.from_image(key, texts[key]))
    gathered.characters.extend(found[owner, key] for owner, key, _ in listed if owner and (owner, key) in found)
    return gathered
