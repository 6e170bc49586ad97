"""What is sent to a Discord webhook, and what its answers mean."""

import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import timedelta
from itertools import groupby, islice

import httpx
import msgspec
from django.conf import settings
from django.utils import timezone
from msgspec import Struct

from rules.refusal import Refusal
from vtt.models import Destination, Notice
from vtt.notify import guard
from vtt.notify.channel import Channel, Message, Outcome, Reply, channel, retry_after, seconds
from vtt.notify.discord import wording
from vtt.notify.making import ONLOOKER
from vtt.screen.frames import Change
from vtt.storage import campaigns, outbox
from vtt.storage.campaigns import CampaignState
from vtt.storage.log import Logged
from vtt.storage.outbox import NewNotice, Recipient
from vtt.storage.sql import Statement

BURST = timedelta(seconds=3)
KEPT_FOR = timedelta(days=3)
MOST_MESSAGES_A_STEP = 15
_SUPPRESS_EMBEDS = 1 << 2
_THREAD = re.compile(r"(?:https://[a-z.]+/channels/[0-9]+/(?:[0-9]+/threads/)?)?([0-9]{1,20})(?:/[0-9]*)?")
_STOPPING_CODES = {
    10003: "Discord knows no such channel or thread.",
    160005: "That thread is locked.",
    220001: "That webhook is in a forum channel, so it needs a thread.",
}


class Part(Struct, omit_defaults=True):
    """One row of the outbox: text that is ready, or a seat to call if it is still waited on when this is sent."""

    text: str = ""
    calls: str = ""


class _Error(Struct):
    code: int = 0
    retry_after: float = 0
    everywhere: bool = msgspec.field(default=False, name="global")


def notice(part: Part, held: timedelta = BURST) -> NewNotice:
    now = timezone.now()
    return NewNotice(msgspec.json.encode(part).decode(), now + held, now + KEPT_FOR)


def address_with_thread(url: httpx.URL, thread: str) -> str:
    """`thread` is its link or its id. Without one, the address may name it."""
    if not (thread := thread or url.params.get("thread_id", "")):
        return str(url.copy_with(query=None))
    if not (found := _THREAD.fullmatch(thread)):
        raise Refusal("That is not a thread's link. In Discord, open the thread's menu and choose Copy Link.")
    return str(url.copy_with(params={"thread_id": found[1]}))


@channel
class Discord(Channel):
    name, title, services = "discord", "Discord", guard.DISCORD

    def make(self, to: Recipient, change: Change) -> list[NewNotice]:
        texts = list(islice(_texts(change), MOST_MESSAGES_A_STEP + 1))
        if len(texts) > MOST_MESSAGES_A_STEP:
            texts[-1] = "-# The rest of that is in the table's log."
        return [notice(Part(text)) for text in texts] + [notice(Part(calls=seat)) for seat in _called(change)]

    def compose(self, destination: Destination, notices: Sequence[Notice]) -> Message | None:
        state = campaigns.current(destination.campaign_id)
        texts: list[str] = []
        calls: dict[str, str] = {}
        covers = 0
        for each in notices:
            part = msgspec.json.decode(each.data, type=Part)
            row = part.text or ("" if part.calls in calls else _call(state, part.calls))
            if covers and wording.length("\n".join([*texts, *calls.values(), row])) > wording.LONGEST_MESSAGE:
                break
            covers += 1
            if part.text:
                texts.append(row)
            elif row:
                calls[part.calls] = row
        if not (content := "\n".join([*texts, *calls.values()])):
            return None
        users = {state.membership.discord_users.get(seat, "") for seat in calls}
        body = {
            "content": content,
            "username": wording.username(state.membership.name),
            "allowed_mentions": {"parse": [], "users": sorted(users - {""})},
            "flags": _SUPPRESS_EMBEDS,
        }
        # Unless it is asked to wait, Discord says nothing of a message that it could not save.
        query = {"wait": "true"}
        return Message(msgspec.json.encode(body), {"Content-Type": "application/json"}, notices[:covers], query)

    def judge(self, reply: Reply) -> Outcome:
        outcome, error = super().judge(reply), _error(reply)
        if reply.status == 429:
            everywhere = error.everywhere or "X-RateLimit-Global" in reply.headers
            outcome = outcome._replace(
                wait=max(seconds(error.retry_after), retry_after(reply)), whole_service=everywhere
            )
        elif 400 <= reply.status < 500 and error.code in _STOPPING_CODES:
            outcome = Outcome("stop", _STOPPING_CODES[error.code])
        elif reply.status in (401, 404):
            outcome = Outcome("stop", "The webhook has been deleted, or its address is wrong.")
        if reply.headers.get("X-RateLimit-Remaining") == "0":
            return outcome._replace(wait=max(outcome.wait, seconds(reply.headers.get("X-RateLimit-Reset-After"))))
        return outcome


def _error(reply: Reply) -> _Error:
    try:
        return msgspec.json.decode(reply.body, type=_Error)
    except (msgspec.MsgspecError, UnicodeError, RecursionError):
        return _Error()


def withdrawal(campaign: str, post: Logged) -> Statement:
    """Takes whatever of a post is still waiting out of the outbox. It is given as it was first written."""
    parts = [notice(Part(text)).data for text in _packed(wording.rows_of(post.line(gm=False)))]
    return outbox.withdrawal(campaign, Discord.name, parts)


def _texts(change: Change) -> Iterator[str]:
    """A post shares no row of the outbox with another line, so that it can be withdrawn."""
    yield from _packed(_amendments(change))
    told = (each for each in change.written if each.entry.kind != "nudge")
    for _, some in groupby(told, lambda each: each.entry.post and each.entry.id):
        yield from _packed(row for each in some for row in wording.rows_of(each.line(gm=False)))


def _amendments(change: Change) -> Iterator[str]:
    changed = [each.line(gm=False) for each in change.struck]
    # An undoing nearly always writes a line of its own, which names what went.
    if not any(each.entry.kind == "undo" for each in change.written):
        yield from wording.undone_rows([line for line in changed if line.undone])
    yield from (wording.changed_post_row(line) for line in changed if line.kind == "post" and not line.undone)


def _packed(rows: Iterable[str]) -> Iterator[str]:
    text = ""
    for row in rows:
        if text and wording.length(f"{text}\n{row}") > wording.LONGEST_MESSAGE:
            yield text
            text = ""
        text = f"{text}\n{row}" if text else row
    if text:
        yield text


def _called(change: Change) -> list[str]:
    """Those who owe something new, or have been nudged."""
    owed = {(each.seat, each.wanted.key) for each in change.before.view.waits}
    newly = [each.seat for each in change.after.view.waits if (each.seat, each.wanted.key) not in owed]
    nudged = [each.entry.about for each in change.written if each.entry.kind == "nudge"]
    return list(dict.fromkeys(newly + nudged))


def _call(state: CampaignState, seat: str) -> str:
    wanted = [each.wanted.words for each in state.scene(ONLOOKER).view.waits if each.seat == seat]
    person = next((each for each in state.membership.people if each.seat == seat), None)
    if not (wanted and person):
        return ""
    row = wording.waiting_row(person.name, state.membership.discord_users.get(seat, ""), wanted)
    return f"{row} <{settings.PUBLIC_URL}/>" if settings.PUBLIC_URL else row
