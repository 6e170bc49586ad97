"""What goes down a socket after a step, and the snapshot that stands in for lost frames."""

from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

import msgspec
from markupsafe import Markup

from rules.articles.mentions import Mentions
from rules.visibility import Memo, View
from rules.visibility.charts import MapView
from rules.visibility.lines import Line
from vtt.screen.jinja import template
from vtt.screen.map_pieces import ROOT, map_changes, render_map
from vtt.screen.panel import Panel
from vtt.screen.panels import Renderer, changed, panels
from vtt.screen.results import result_of
from vtt.screen.sparing import spared
from vtt.storage.campaigns import Scene
from vtt.storage.log import Logged, Page

# Daphne drops a socket on a frame over 1 MiB. Past this, the page is told to fetch a snapshot.
LARGEST_CONTENT = 200_000


class Change(NamedTuple):
    seat: str
    epoch: str
    number: int
    before: Scene
    after: Scene
    written: list[Logged]
    struck: list[Logged]
    is_own: bool = False  # this seat sent the command


@dataclass(slots=True)
class Updates:
    changes: list[Change] = field(default_factory=list)
    unseated: list[str] = field(default_factory=list)
    memo: Memo = field(default_factory=Memo)  # it remembers what the step before drew


def swap(target: str, html: str, how: str = "outerMorph") -> str:
    return f'<hx-partial hx-target="#{target}" hx-swap="{how}">{html}</hx-partial>'


def render_line(line: Line, mentions: Mentions) -> Markup:
    name = "posts/line.html" if line.post else "panels/line.html"
    return Markup(template(name).render(line=line, result=result_of(line), mentions=mentions))


def render_log(page: Page, view: View, name: str = "panels/log.html") -> Markup:
    mentions = Mentions(view)
    lines = (render_line(each, mentions) for each in page.lines)
    return Markup(template(name).render(lines=lines, earlier=page.earlier))


def _map_swaps(was: MapView | None, now: MapView | None) -> str:
    return "".join(swap(*each) for each in map_changes(was, now))


def _panels(change: Change, memo: Memo) -> tuple[dict[str, Panel], dict[str, Panel]]:
    """Before and after. The seat's panels were made a step ago, if that step moved it."""
    new = panels(change.after, memo)
    return memo.swapped(f"panels {change.seat}", new) or panels(change.before, Memo(memo)), new


def render_frames(updates: Updates) -> list[tuple[str, str]]:
    render, memo, frames = Renderer(), updates.memo, []
    lines = {each.entry.id: each for change in updates.changes for each in (*change.written, *change.struck)}
    # The party's knowledge is shared, so any player's view serves for all of them.
    views = {change.after.me.gm: change.after.view for change in updates.changes}
    mentions = {gm: memo.steady(f"mentions {gm}", Mentions(view)) for gm, view in views.items()}

    @cache
    def line(key: str, gm: bool) -> str:
        return render_line(lines[key].line(gm), mentions[gm])

    for change in updates.changes:
        gm, moved, parts = change.after.me.gm, change.before != change.after, []
        if moved:
            old, new = _panels(change, memo)
            pairs = [(old[name], panel) for name, panel in new.items() if old[name] != panel]
            parts += [swap(panel.id, render(panel)) for pair in pairs for panel in changed(*pair)]
            # Players share one view of the map, so its changes are worked out once.
            parts.append(memo(_map_swaps, change.before.view.map, change.after.view.map))
        parts += [swap(f"line-{each.entry.id}", line(each.entry.id, gm)) for each in change.struck]
        if change.written:
            parts.append(swap("lines", "".join(line(each.entry.id, gm) for each in change.written), "beforeend"))
        content = "".join(parts)
        frame: dict[str, object] = {"n": change.number, "epoch": change.epoch, "content": content, "moved": moved}
        # Undoing can change the graveyard and leave the party as it was.
        if moved and not change.struck:
            frame["spared"] = spared(change.before, change.after)
        if len(content) > LARGEST_CONTENT:
            frame = {"beat": change.number, "epoch": change.epoch}
        frames.append((change.seat, msgspec.json.encode(frame).decode()))
    memo.forget_earlier()
    return frames


def render_all(scene: Scene, log: Page) -> dict[str, Markup]:
    render = Renderer()
    rendered = {name: render(panel) for name, panel in panels(scene, Memo()).items()}
    return {**rendered, ROOT: render_map(scene.view.map), "log": render_log(log, scene.view)}
