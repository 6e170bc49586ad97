"""Whom the table waits on, nudges and deadlines."""

from django.utils import timezone

from vtt.screen.drawers.registry import Context, Opened, drawer
from vtt.screen.waiting import deadline_of, waited_on
from vtt.storage import nudges
from vtt.storage.deadlines import MOST_UNATTENDED


@drawer("waiting", gm_only=True)
def waiting(opened: Opened) -> Context:
    scene, lately = opened.scene, nudges.nudged_lately(opened.credential.campaign, timezone.now())
    players = [
        {
            "person": person,
            "owes": [each.wanted.words for each in scene.view.waits if each.seat == person.seat],
            "is_nudged": person.seat in lately,
            "why_not": nudges.why_no_nudge([person.seat], lately),
        }
        for person in scene.people
        if not person.gm
    ]
    late = [each.seat for each in waited_on(scene)]
    return {
        "players": sorted(players, key=lambda each: not each["owes"]),
        "late": late,
        "why_not_all": nudges.why_no_nudge(late, lately),
        "deadline": deadline_of(scene),
        "most_unattended": MOST_UNATTENDED,
    }
