"""An open drawer is fetched again after each step. These long ones are spared unless what they draw on has changed."""

from collections.abc import Callable

from vtt.storage.campaigns import Scene


def _party(scene: Scene) -> list[tuple[str, str]]:
    return [(row.id, row.name) for row in scene.view.sides[0].rows]


def _stash(scene: Scene) -> object:
    view = scene.view
    takers = [(row.id, row.name, row.portrait, row.emblem, row.out) for row in view.sides[0].rows]
    packs = [view.sheets[key].pack for key in view.owners] if view.gm else []
    loads = [(each.uncounted, each.coins, sum(item.weight * item.count for item in each.items)) for each in packs]
    return view.stash, view.book, view.mine, takers, loads


def _library(scene: Scene) -> object:
    view = scene.view
    return view.library, view.book, view.crawl.places, scene.people, _party(scene), [side.name for side in view.sides]


DRAWN_FROM: dict[str, Callable[[Scene], object]] = {
    # Whoever enters or leaves the graveyard leaves or joins the party.
    "party": _stash,
    "graveyard": lambda scene: (scene.view.book, _party(scene)),
    "rules": lambda scene: (scene.view.book, scene.campaign),
    "handouts": lambda scene: scene.view.library,
    "library": _library,
    "journal": lambda scene: scene.view.journal,
    "journal-edit": lambda scene: scene.view.journal,
}


def spared(before: Scene, after: Scene) -> list[str]:
    names = [name for name in DRAWN_FROM if after.me.gm or name != "library"]
    return [name for name in names if DRAWN_FROM[name](before) == DRAWN_FROM[name](after)]
