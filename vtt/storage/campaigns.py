"""A campaign as it stands at one revision, and this process's copies of those."""

import threading
from collections import OrderedDict
from dataclasses import dataclass, field
from typing import NamedTuple

from django.db import connection, transaction
from msgspec import Struct

from rules.refusal import Refusal
from rules.state.game import Game
from rules.table.table import Person
from rules.visibility import Memo, View, view_for
from vtt.models import Campaign, Seat, Step
from vtt.storage import games, sql
from vtt.storage.upgrades import bring_up_to_date

MOST_KEPT = 256


class Unseated(Refusal):
    def __init__(self) -> None:
        super().__init__("You no longer have this seat.")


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
    """The campaign's own row and its seats: all that is not game state."""

    name: str
    invite: str | None
    people: tuple[Person, ...]
    tokens: dict[str, str]

    @classmethod
    def of(cls, campaign: Campaign, seats: list[Seat]) -> "Membership":
        people = tuple(Person(seat.id, seat.name, seat.is_gm) for seat in seats)
        return cls(campaign.name, campaign.invite, people, {seat.id: seat.token for seat in seats})


class Scene(Struct):
    """All that one seat may know, the log aside."""

    campaign: str
    me: Person
    people: tuple[Person, ...]
    view: View
    last_step: LastStep | None = None
    last_undo: LastStep | None = None
    invite: str | None = None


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
    memo: Memo = field(default_factory=Memo)
    _scenes: dict[str, Scene] = field(default_factory=dict)

    def person(self, credential: SeatCredential) -> Person:
        if self.membership.tokens.get(credential.seat) != credential.token:
            raise Unseated
        return next(person for person in self.membership.people if person.seat == credential.seat)

    def scene(self, person: Person) -> Scene:
        if person.seat not in self._scenes:
            scene = Scene(self.membership.name, person, self.membership.people, view_for(self.game, person, self.memo))
            if person.gm:
                scene.last_step, scene.invite = self.last_step, self.membership.invite
                scene.last_undo = self.last_undo
            self._scenes[person.seat] = scene
        return self._scenes[person.seat]


_kept: OrderedDict[str, CampaignState] = OrderedDict()
_cache_lock = threading.Lock()


def keep(state: CampaignState) -> None:
    with _cache_lock:
        _kept[state.campaign] = state
        _kept.move_to_end(state.campaign)
        if len(_kept) > MOST_KEPT:
            _kept.popitem(last=False)


def last_step(campaign_id: str) -> LastStep | None:
    steps = Step.objects.filter(campaign_id=campaign_id, record__isnull=False).order_by("-id")
    found = steps.values_list("handle", "label").first()
    return LastStep(*found) if found else None


def last_undo(campaign_id: str) -> LastStep | None:
    steps = Step.objects.filter(campaign_id=campaign_id, redo__isnull=False).order_by("-id")
    found = steps.values_list("handle", "label").first()
    return LastStep(*found) if found else None


def seats_of(campaign_id: str) -> list[Seat]:
    return list(Seat.objects.filter(campaign_id=campaign_id, removed=False))


def lock(campaign_id: str) -> CampaignState:
    """Within a transaction: hold the campaign still, and give it as it stands."""
    # SQLite has no row locks: there, the transaction has locked everything already.
    # PostgreSQL's plain FOR UPDATE would also wait for anyone who is storing a picture.
    locking = " FOR NO KEY UPDATE" if connection.features.has_select_for_update else ""
    revision = sql.read_one(
        f"SELECT revision FROM vtt_campaign WHERE id = %s AND deleted IS NULL{locking}", campaign_id
    )
    if revision is None:
        raise Unseated
    state = _kept.get(campaign_id)
    if not state or state.revision != revision:
        campaign = Campaign.objects.get(id=campaign_id)
        bring_up_to_date(campaign)
        seats = seats_of(campaign_id)
        frames = {seat.id: seat.frame for seat in seats}
        game, membership = games.load(campaign_id), Membership.of(campaign, seats)
        state = CampaignState(
            campaign_id,
            campaign.revision,
            campaign.epoch,
            membership,
            frames,
            game,
            last_step(campaign_id),
            last_undo(campaign_id),
        )
        keep(state)
    return state


def current(campaign_id: str) -> CampaignState:
    with transaction.atomic(savepoint=False):
        return lock(campaign_id)


def mark_written(campaign_id: str, revision: str, seats_with_frames: list[str]) -> None:
    sql.write_each("UPDATE vtt_campaign SET revision = %s WHERE id = %s", [(revision, campaign_id)])
    sql.write_each("UPDATE vtt_seat SET frame = frame + 1 WHERE id = %s", [(seat,) for seat in seats_with_frames])
