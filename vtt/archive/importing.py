"""Making a campaign out of an unpacked archive: all of it, or nothing."""

import re
from collections.abc import Callable
from datetime import timedelta

import msgspec
from django.db import DataError, IntegrityError, transaction
from django.utils import timezone

from rules.refusal import Refusal
from rules.state import things
from rules.state.game import Game
from rules.table.table import Person
from rules.visibility import view_for
from rules.visibility.sheets import grave
from vtt import formats
from vtt.actions.seating import MOST_SEATS
from vtt.actions.steps import Record
from vtt.archive.layout import CHARACTERS, JOURNAL, PARTS, PICTURES, SEATS, STEPS, THINGS, Part
from vtt.archive.unpacking import Damaged, Unpacked
from vtt.chance import new_id, new_secret
from vtt.formats.rows import Row
from vtt.models import Account, Campaign, Seat
from vtt.storage import bulk, journal

_Tables = dict[Part, list[Row]]
# The ids that are unique on a whole server, and what makes another.
_SERVER_WIDE: dict[Part, Callable[[], str]] = {SEATS: new_id, PICTURES: new_secret}
_ID = re.compile(r"[0-9a-f]{12,}")


def create_campaign(unpacked: Unpacked, account: Account | None) -> list[Seat]:
    """The new seats, each with a new token. The first is the exporting GM's, and belongs to `account`."""
    name, tables, exporter, _ = unpacked
    _check_seats(tables)
    _check_game(tables)
    renewed = _new_ids(tables)
    exporter = renewed.get(exporter, exporter)
    # It counts as deleted until it is whole, so it can be written bit by bit while other tables play.
    # What a killed server leaves of it lapses in a day.
    deleted = timezone.now() - Campaign.KEPT_FOR + timedelta(days=1)
    campaign = Campaign.objects.create(name=name[:60] or "A campaign", format=formats.FORMAT, deleted=deleted)
    try:
        _write(campaign, unpacked, renewed)
    except BaseException:
        bulk.erase(campaign)
        raise
    seats = sorted(campaign.seats.filter(removed=False), key=lambda seat: (not seat.is_gm, seat.id != exporter))
    with transaction.atomic():
        seats[0].account, campaign.deleted = account, None
        seats[0].save(update_fields=["account"])
        campaign.save(update_fields=["deleted"])
    return seats


def _write(campaign: Campaign, unpacked: Unpacked, renewed: dict[str, str]) -> None:
    try:
        for part in PARTS:
            bulk.insert(part.model, (_with_ids(row, renewed) for row in unpacked.rows(part)), campaign=campaign)
    except (IntegrityError, DataError, ValueError):
        raise Damaged("its rows do not fit together") from None


def _check_seats(tables: _Tables) -> None:
    if not all(_ID.fullmatch(row["id"] or "") for part in _SERVER_WIDE for row in tables[part]):
        raise Damaged("a seat or a picture has no proper id")
    seated = [row for row in tables[SEATS] if not row["removed"]]
    if not any(row["is_gm"] for row in seated) or len(seated) > MOST_SEATS:
        raise Damaged(f"a campaign has a GM, and {MOST_SEATS} seats at most")
    named = {row["seat_id"] for row in tables[STEPS]} | {row["owner_id"] for row in tables[CHARACTERS]}
    if not named <= {None, *(row["id"] for row in tables[SEATS])}:
        raise Damaged("it names a seat that it does not have")


def _check_game(tables: _Tables) -> None:
    """Open it as the table would, before anything is written."""
    try:
        game = _game(tables)
        for seat in tables[SEATS]:
            if not seat["removed"]:
                view_for(game, Person(seat["id"], seat["name"], seat["is_gm"]))
        for version in tables[JOURNAL]:
            journal.decode(version["data"])
        for step in tables[STEPS]:
            for key, image in msgspec.json.decode(step["record"], type=Record).images.items():
                things.from_image(key, image)
    except (Refusal, msgspec.MsgspecError, LookupError, TypeError, ValueError, AttributeError, AssertionError):
        raise Damaged("the game in it cannot be opened") from None


def _game(tables: _Tables) -> Game:
    stored = {row["key"]: things.from_image(row["key"], row["data"]) for row in tables[THINGS]}
    game = Game(book=stored["book"])
    for key, thing in stored.items():
        things.put(game, key, thing)
    for row in tables[CHARACTERS]:
        creature = things.from_image(things.creature_key(row["key"]), row["sheet"])
        if row["in_play"]:
            game.creatures[row["key"]], game.owners[row["key"]] = creature, row["owner_id"] or ""
        elif creature:
            grave(game.book, creature)
    return game


def _new_ids(tables: _Tables) -> dict[str, str]:
    """For a second copy on one server."""
    renewed: dict[str, str] = {}
    for part, make in _SERVER_WIDE.items():
        taken = part.model._default_manager.only("id").in_bulk([row["id"] for row in tables[part]])
        renewed |= {old: make() for old in taken}
    return renewed


def _with_ids(row: Row, renewed: dict[str, str]) -> Row:
    """Ids are long and random, so they are safely found in any text."""
    return {
        column: _ID.sub(lambda found: renewed.get(found[0], found[0]), value)
        if renewed and isinstance(value, str)
        else value
        for column, value in row.items()
    }
