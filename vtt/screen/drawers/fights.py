"""The GM's drawers for a fight."""

from django.http import Http404

from rules.combat.bestiary import search_bestiary
from rules.effects.catalogue import condition_kinds
from rules.engine import system_of
from vtt.screen.drawers.library import library_of
from vtt.screen.drawers.registry import Context, Opened, drawer
from vtt.storage import log

MOST_RESULTS = 30


@drawer("foes", gm_only=True)
def foes(opened: Opened) -> Context:
    words = opened.request.GET.get("q", "")[:60]
    bestiary = system_of(opened.scene.view.book).bestiary(library_of(opened).entries)
    found = list(search_bestiary(bestiary, words).items())
    return {"words": words, "found": found[:MOST_RESULTS], "total": len(found)}


@drawer("effects", gm_only=True)
def effects(opened: Opened) -> Context:
    return {"suggested": [each.name for each in condition_kinds(opened.scene.view.book).values()]}


@drawer("retarget", gm_only=True)
def retarget(opened: Opened) -> Context:
    logged = log.find(opened.credential.campaign, opened.scene.me, opened.subject)
    if not logged or not logged.entry.attacker:
        raise Http404
    entry, view = logged.entry, opened.scene.view
    alike = log.of_step(opened.credential.campaign, logged.step)
    return {
        "line": logged.line(gm=True),
        "picks": [pick for pick in view.targets if pick.id not in (entry.attacker, entry.about)],
        "blows": sum(each.attacker == entry.attacker for each in alike),
    }


@drawer("end", gm_only=True)
def end(opened: Opened) -> Context:
    return {}
