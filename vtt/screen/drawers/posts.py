"""The drawers for writing a post, and for reading one with its earlier wordings."""

from django.http import Http404
from django.middleware.csrf import get_token

from vtt.screen.drawers.registry import Context, Opened, drawer
from vtt.screen.posts import with_picture_numbers
from vtt.storage import log


def _post(opened: Opened) -> Context:
    me = opened.scene.me
    logged = log.find(opened.credential.campaign, me, opened.subject)
    if not logged or not logged.entry.post:
        raise Http404
    return {"line": logged.line(me.gm), "post": logged.entry.post}


@drawer("write")
def write(opened: Opened) -> Context:
    """With a subject, it edits that post."""
    view, me = opened.scene.view, opened.scene.me
    context = {"csrf": get_token(opened.request)}
    if opened.subject:
        found = _post(opened)
        if found["post"].seat != me.seat or found["post"].removed_by:
            raise Http404
        markdown, pictures = with_picture_numbers(found["post"].markdown)
        return context | found | {"markdown": markdown, "pictures": pictures}
    own = [row for row in view.sides[0].rows if row.is_character and view.owners[row.id] == me.seat]
    return context | {
        "line": None,
        "own": sorted(own, key=lambda row: row.out),
        "others": [person for person in opened.scene.people if person.seat != me.seat],
    }


@drawer("post")
def post(opened: Opened) -> Context:
    return _post(opened)
