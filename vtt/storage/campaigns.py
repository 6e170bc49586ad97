"""A campaign as it stands at one revision, and this process's copies of those."""

import threading
from collections import OrderedDict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple
from weakref import WeakValueDictionary

from django.db import connection, transaction
from msgspec import Struct

from rules.refusal import Refusal
from rules.state.game import Game
from rules.table.table import Person
from rules.visibility import Memo, View, view_for
from vtt import formats
from vtt.models import Campaign, Seat, Step
from vtt.storage import database, games, outbox, sql
from vtt.storage.deadlines import Deadline
from vtt.storage.notice_status import NoticeStatus, notice_status
from vtt.storage.outbox import Recipient
from vtt.storage.sql import Statement
from vtt.storage.upgrades import bring_up_to_date

MOST_KEPT = 256


class Unseated(Refusal):
    def __init__(self) -> None:
        super().__init__("You no longer have this seat.")


class Overtaken(Exception):
    """Another process has written to the campaign since it was read."""


class SeatCredential(NamedTuple):
    """Proof of a seat. It lapses when the seat is removed or its link is reissued."""

    campaign: str
    seat: str
    token: str

    @classmethod
    def of(cls, seat: Seat) -> "SeatCredential":
        return cls(seat.campaign_id, seat.id, seat.token)


class LastStep(Struct, frozen=True):
    handle: str
    label: str


class Membership(NamedTuple):
    """The campaign's own row, its seats and where its notices go: all that is not game state."""

    name: str
    invite: str | None
    people: tuple[Person, ...]
    tokens: dict[str, str]
    is_folder: bool
    is_demo: bool
    recipients: tuple[Recipient, ...]
    discord_users: dict[str, str]

    @classmethod
    def of(cls, campaign: Campaign, seats: list[Seat]) -> "Membership":
        people = tuple(Person(seat.id, seat.name, seat.is_gm) for seat in seats)
        tokens = {seat.id: seat.token for seat in seats}
        users = {seat.id: seat.discord_user for seat in seats if seat.discord_user}
        recipients = outbox.recipients(campaign.id)
        return cls(
            campaign.name, campaign.invite, people, tokens, campaign.is_folder, campaign.is_demo, recipients, users
        )


class Scene(Struct):
    """All that one seat may know, the log aside."""

    campaign: str
    me: Person
    people: tuple[Person, ...]
    view: View
    last_step: LastStep | None = None
    last_undo: LastStep | None = None
    invite: str | None = None
    notices: NoticeStatus = NoticeStatus()
    deadline: Deadline = Deadline()
    is_folder: bool = False  # an account's own characters, and no table
    has_tour: bool = False


@dataclass(frozen=True, slots=True)
class CampaignState:
    campaign: str
    revision: str
    epoch: str
    membership: Membership
    frames: dict[str, int]
    game: Game
    last_step: LastStep | None
    last_undo: LastStep | None
    deadline: Deadline
    memo: Memo = field(default_factory=Memo)
    drawn: Memo = field(default_factory=Memo)  # for what the screens make of the views
    _scenes: dict[str, Scene] = field(default_factory=dict)

    def person(self, credential: SeatCredential) -> Person:
        if self.membership.tokens.get(credential.seat) != credential.token:
            raise Unseated
        return next(person for person in self.membership.people if person.seat == credential.seat)

    def scene(self, person: Person) -> Scene:
        if person.seat not in self._scenes:
            people = self.membership.people
            view = view_for(self.game, person, self.memo, people)
            scene = Scene(self.membership.name, person, people, view, deadline=self.deadline)
            scene.is_folder = self.membership.is_folder
            if person.gm:
                scene.last_step, scene.invite = self.last_step, self.membership.invite
                scene.last_undo = self.last_undo
                # The tour needs a wilderness map, which the demo of an earlier release lacks.
                scene.has_tour = self.membership.is_demo and bool(self.game.regions)
            if recipients := self.membership.recipients:
                scene.notices = notice_status(person, scene.people, recipients, self.membership.discord_users)
            self._scenes[person.seat] = scene
        return self._scenes[person.seat]


_kept: OrderedDict[str, CampaignState] = OrderedDict()
_turns: WeakValueDictionary[str, "threading.RLock"] = WeakValueDictionary()
_cache_lock = threading.Lock()


def keep(state: CampaignState) -> None:
    with _cache_lock:
        _kept[state.campaign] = state
        _kept.move_to_end(state.campaign)
        if len(_kept) > MOST_KEPT:
            _kept.popitem(last=False)


def last_step(campaign_id: str, rewritten: Sequence[tuple[int, str, str | None]] = ()) -> LastStep | None:
    """As it will be once some steps, each given by its row's id, have another label and record."""
    steps, labels = Step.objects.filter(campaign_id=campaign_id), {row_id: label for row_id, label, _ in rewritten}
    others = steps.filter(record__isnull=False).exclude(id__in=labels).order_by("-id").values_list("id", flat=True)
    newest = max([*others[:1], *(row_id for row_id, _, record in rewritten if record)], default=None)
    if newest is None:
        return None
    handle, label = steps.values_list("handle", "label").get(id=newest)
    return LastStep(handle, labels.get(newest, label))


def last_undo(campaign_id: str, *, but: int = 0) -> LastStep | None:
    steps = Step.objects.filter(campaign_id=campaign_id, redo__isnull=False).exclude(id=but).order_by("-id")
    found = steps.values_list("handle", "label").first()
    return LastStep(*found) if found else None


def seats_of(campaign_id: str) -> list[Seat]:
    return list(Seat.objects.filter(campaign_id=campaign_id, removed=False))


@contextmanager
def turn(campaign_id: str) -> Iterator[None]:
    """One of this process's threads at a time writes or loads a campaign. Take it before any transaction."""
    with _cache_lock:
        mine = _turns.setdefault(campaign_id, threading.RLock())
    if not mine.acquire(blocking=False):
        database.return_to_pool()
        mine.acquire()
    try:
        yield
    finally:
        mine.release()


def _revision(campaign_id: str, locking: str = "") -> str:
    revision = sql.read_one(
        f"SELECT revision FROM vtt_campaign WHERE id = %s AND deleted IS NULL{locking}", campaign_id
    )
    if revision is None:
        raise Unseated
    return revision


def _cached(campaign_id: str, revision: str) -> CampaignState | None:
    state = _kept.get(campaign_id)
    return state if state and state.revision == revision else None


def _load(campaign: Campaign) -> CampaignState:
    seats = seats_of(campaign.id)
    return CampaignState(
        campaign.id,
        campaign.revision,
        campaign.epoch,
        Membership.of(campaign, seats),
        {seat.id: seat.frame for seat in seats},
        games.load(campaign.id),
        last_step(campaign.id),
        last_undo(campaign.id),
        Deadline.of(campaign),
    )


def lock(campaign_id: str) -> CampaignState:
    """Within a transaction: hold the campaign still, and give it as it stands."""
    # SQLite has no row locks: there, the transaction has locked everything already.
    # PostgreSQL's plain FOR UPDATE would also wait for anyone who is storing a picture.
    locking = " FOR NO KEY UPDATE" if connection.features.has_select_for_update else ""
    if not (state := _cached(campaign_id, _revision(campaign_id, locking))):
        campaign = Campaign.objects.get(id=campaign_id)
        bring_up_to_date(campaign)
        keep(state := _load(campaign))
    return state


def current(campaign_id: str) -> CampaignState:
    """It locks nothing in the database, unless the campaign has yet to be upgraded."""
    if state := _cached(campaign_id, _revision(campaign_id)):
        return state
    with turn(campaign_id):
        with database.snapshot():
            if state := _cached(campaign_id, _revision(campaign_id)):
                return state
            if (campaign := Campaign.objects.get(id=campaign_id)).format == formats.FORMAT:
                keep(state := _load(campaign))
                return state
        with transaction.atomic():
            return lock(campaign_id)


@contextmanager
def at_one_moment(campaign_id: str) -> Iterator[CampaignState]:
    """For reading rows that belong to exactly this state, while play goes on."""
    earlier = current(campaign_id)
    with database.snapshot():
        if (revision := _revision(campaign_id)) == earlier.revision:
            yield earlier
        else:
            yield _cached(campaign_id, revision) or _load(Campaign.objects.get(id=campaign_id))


def mark_written(before: CampaignState, revision: str, with_frames: list[Scene]) -> None:
    """Within a transaction, and ahead of the other rows."""
    renewal = "UPDATE vtt_campaign SET revision = %s WHERE id = %s AND revision = %s"
    if not Statement(renewal, [(revision, before.campaign, before.revision)]).run():
        raise Overtaken
    rows = [(each.view.wanted[0].words if each.view.wanted else "", each.me.seat) for each in with_frames]
    Statement("UPDATE vtt_seat SET frame = frame + 1, wanted = %s WHERE id = %s", rows).run()
