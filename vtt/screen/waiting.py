"""The strip that says whom the table waits on, and until when."""

from rules.table.table import Person
from vtt.screen.panel import Panel
from vtt.storage.campaigns import Scene


def waited_on(scene: Scene) -> list[Person]:
    return [each for each in scene.people if each.seat in scene.view.waiting_on and not each.gm]


def deadline_of(scene: Scene) -> str:
    return scene.deadline.at.isoformat() if scene.deadline.at else ""


def waiting_panel(scene: Scene) -> Panel:
    """A player sees it only under a deadline. So a live game sends players nothing more."""
    gm = scene.view.gm
    names = [each.name for each in waited_on(scene)] if gm else []
    is_paused = bool(scene.view.fight) and scene.deadline.is_paused
    context = {"names": names, "deadline": deadline_of(scene), "is_paused": is_paused, "gm": gm}
    return Panel("waiting-on", "panels/waiting.html", context)
