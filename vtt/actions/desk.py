"""One write to a campaign, from lock to frames."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from django.db import transaction

from rules.dice import Chance
from rules.log import Entry
from rules.state import things
from rules.state.game import Game
from rules.table.command import Command
from rules.table.table import Person
from rules.visibility import Memo
from rules.visibility.lines import may_read
from vtt import chance, logbook, sitting, store
from vtt.logbook import Logged
from vtt.models import Campaign
from vtt.screen.frames import Change, News
from vtt.sitting import Company, LastStep, Sitting


@dataclass(slots=True)
class Desk:
    before: Sitting
    dice: Chance
    # What the game was, with anything fetched from the graveyard, and what it has become.
    stored: Game
    game: Game
    last_step: LastStep | None
    record: str | None = None  # what it takes to undo this step, if it can be
    written: list[Logged] = field(default_factory=list)
    struck: list[Logged] = field(default_factory=list)
    company_changed: bool = False
    news: News = field(default_factory=News)

    @property
    def campaign(self) -> str:
        return self.before.campaign

    def fetch(self, keys: list[str]) -> None:
        self.stored = store.with_shelved(self.campaign, self.stored, keys)
        self.game = store.with_shelved(self.campaign, self.game, keys)

    def write(self, entries: list[Entry], step: str = "") -> None:
        for entry in entries:
            entry.id = entry.id or self.dice.stream(entry.audience.is_secret).token()
        if entries:
            logbook.write(self.campaign, entries, step)
            self.written += [Logged(entry, step) for entry in entries]


class DeskCommand(Command):
    """A command on seats, steps or the log, which the rules know nothing of."""

    def carry_out(self, desk: Desk, actor: Person) -> dict[str, str] | None:
        """May return more for the answer."""
        raise NotImplementedError


@contextmanager
def open_desk(campaign_id: str, key: str) -> Iterator[Desk]:
    """On leaving, all is committed or nothing is, and `desk.news` says what to publish."""
    with transaction.atomic():
        before = sitting.lock(campaign_id)
        desk = Desk(before, chance.dice_for(key), before.game, before.game, before.last_step)
        yield desk
        after = _close(desk)
    sitting.keep(after)


def _close(desk: Desk) -> Sitting:
    before, game, company = desk.before, desk.before.game, desk.before.company
    if desk.game is not desk.stored:
        game = desk.game
        store.save(desk.campaign, desk.stored, game, things.compare(desk.stored, game))
    frames = dict(before.frames)
    if desk.company_changed:
        company = Company.of(Campaign.objects.get(id=desk.campaign), sitting.seats_of(desk.campaign))
        frames = {seat: frames.get(seat, 0) for seat in company.tokens}
        desk.news.unseated = [
            seat for seat, token in before.company.tokens.items() if company.tokens.get(seat) != token
        ]
    revision = secrets.token_hex(8)
    after = Sitting(desk.campaign, revision, before.epoch, company, frames, game, desk.last_step, Memo(before.memo))
    for was in before.company.people:
        person = next((each for each in company.people if each.seat == was.seat), None)
        if not person or person.seat in desk.news.unseated:
            continue
        if person.gm == was.gm:
            _compare(desk, after, was, person)
        else:
            # No frame can turn a player's page into a GM's. Its socket tells it to load afresh.
            desk.news.unseated.append(person.seat)
    after.memo.forget_earlier()
    store.write_each("UPDATE vtt_campaign SET revision = %s WHERE id = %s", [(revision, desk.campaign)])
    store.write_each("UPDATE vtt_seat SET frame = frame + 1 WHERE id = %s", [(c.seat,) for c in desk.news.changes])
    return after


def _compare(desk: Desk, after: Sitting, was: Person, person: Person) -> None:
    """A seat for whom nothing changed gets no frame, and its number stands still."""
    old, new = desk.before.scene(was), after.scene(person)
    written, struck = (
        [e for e in lines if may_read(e.entry.audience, person)] for lines in (desk.written, desk.struck)
    )
    if written or struck or old != new:
        after.frames[person.seat] += 1
        desk.news.changes.append(Change(person.seat, after.epoch, after.frames[person.seat], old, new, written, struck))
