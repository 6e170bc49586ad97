"""The results under the box that Ctrl-K opens."""

from vtt.screen.drawers.registry import Context, Opened, drawer
from vtt.screen.find.phrases import musters, rolls
from vtt.screen.find.results import best_first
from vtt.screen.find.screens import screens
from vtt.screen.find.sources import everything

MOST_SHOWN = 20
LONGEST_SEARCH = 60


@drawer("find")
def find(opened: Opened) -> Context:
    view, words = opened.scene.view, opened.request.GET.get("q", "")[:LONGEST_SEARCH].strip()
    found = screens(view.gm)
    if words:
        found = musters(view, words) + rolls(view, words) + best_first(everything(view), words)
    shown = found[:MOST_SHOWN] if words else found
    return {"words": words, "results": shown, "total": len(found), "check": opened.check}
