"""The drawers for items, camp and the record."""

from django.http import Http404

from rules.engine import system_of
from rules.gear.catalogue import magic_kinds
from rules.gear.wares import wares
from vtt.screen import recap
from vtt.screen.drawers.hirelings import living_costs
from vtt.screen.drawers.registry import Context, Opened, drawer
from vtt.screen.drawers.sheets import dividing
from vtt.screen.drawers.spell_lists import magic_of, preparing
from vtt.screen.project_form import project_form
from vtt.storage import log


@drawer("item", gm_only=True)
def item(opened: Opened) -> Context:
    """The subject is the holder and the item, with a dot between."""
    view, (holder, _, item_id) = opened.scene.view, opened.subject.partition(".")
    pack = view.sheets[holder].pack if holder in view.owners else view.stash
    found = next((each for each in pack.items if each.id == item_id), None)
    if not found:
        raise Http404
    potions = [each for each in wares(view.book) if each.kind == "potion"]
    true_names = sorted(each.name for each in magic_kinds(view.book).values())
    system = system_of(view.book)
    worth = None if found.true_worth is None else int(found.true_worth // system.coins[system.price_coin])
    return {"true_worth": worth, "holder": holder, "item": found, "potions": potions, "true_names": true_names}


@drawer("camp")
def camp(opened: Opened) -> Context:
    view = opened.scene.view
    played = {row.id: row.name for row in view.sides[0].rows if row.id in view.cards and not row.out}
    casters = [each for key, name in played.items() if (each := preparing(opened, key, name))]
    plan = project_form(view, opened.request.GET.dict())
    in_the_wilds = view.book.on("wilderness-encounters") and not (view.crawl.underground or view.outdoors.in_settlement)
    context = {"plan": plan, "casters": casters, "living_costs": living_costs(opened), "in_the_wilds": in_the_wilds}
    spellbooks = [key for key in played if (magic := magic_of(view, key)) and magic.spellbook is not None]
    return dividing(opened) | context | {"spellbooks": spellbooks}


@drawer("record")
def record(opened: Opened) -> Context:
    words, before = opened.request.GET.get("q", "")[:100], opened.request.GET.get("before", "")
    page = log.page(opened.credential.campaign, opened.scene.me, before=before, words=words)
    return {"words": words, "lines": page.lines[::-1], "earlier": page.earlier}


@drawer("recap")
def evening(opened: Opened) -> Context:
    evenings = recap.evenings(opened.credential.campaign)
    chosen = next((each for place, each in enumerate(evenings) if str(place) == (opened.subject or "0")), None)
    text = recap.markdown(opened.scene.campaign, chosen) if chosen else ""
    return {"evenings": evenings, "chosen": chosen, "text": text}
