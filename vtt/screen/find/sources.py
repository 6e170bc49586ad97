"""All that a seat can find by name, the nearest to hand first."""

from collections.abc import Iterator
from urllib.parse import urlencode

from rules.articles.contents import contents
from rules.combat.encounters import BringEncounter
from rules.combat.foes import AddMonsters
from rules.exploration.crawling import TakeTurn
from rules.maps.charts import OpenMap
from rules.prep.rolling import RollTable
from rules.reference import rules_of
from rules.state.library import Note, Parcel, RandomTable
from rules.visibility import View
from vtt.screen.find.results import Action, Result
from vtt.screen.find.screens import screens


def offered(view: View) -> Iterator[Result]:
    """What the table's own buttons offer just now."""
    if view.aftermath:
        yield Result("Action", "End the fight", (Action("Open", "end"),), "Experience and loot")
    offers = [(view.next_step, "")] if view.next_step else []
    offers += [(each, alert.title) for alert in view.alerts for each in (*alert.offers, *alert.rescues)]
    offers += [(each, "Search or listen") for each in view.crawl.searches if not view.fight]
    for offer, about in offers:
        yield Result("Action", offer.label, (Action("Do it", command=offer.command),), about or offer.hint)


def _castings(view: View) -> Iterator[Result]:
    for card in view.cards.values():
        for spell in card.spells:
            cast = Action("Cast", f"act/{card.id}?{urlencode({'spell': spell.key})}")
            yield Result("Action", f"Cast {spell.name}", (cast,), card.name)


def _creatures(view: View) -> Iterator[Result]:
    for row in (row for side in view.sides for row in side.rows):
        kind = "Character" if row.is_character else "At the table"
        if row.id in view.sheets:
            yield Result(kind, row.name, (Action("Sheet", f"sheet/{row.id}"),), text=view.notes.get(row.id, ""))
        elif not row.is_character:
            yield Result(kind, row.name, (Action("Read", article=f"creature.{row.id}"),))


def _carried(view: View) -> Iterator[Result]:
    packs = [(row.name, f"sheet/{key}", sheet.pack) for key, sheet in view.sheets.items() if (row := view.row(key))]
    for holder, screen, pack in (*packs, ("The stash", "party", view.stash)):
        for item in pack.items:
            actions = Action("Read", article=f"carried.{item.id}"), Action("Pack", screen)
            yield Result("Carried", item.name, actions, holder, item.truth.name if item.truth else "")


def _places(view: View) -> Iterator[Result]:
    crawl = view.crawl
    if crawl.place and not view.gm:
        yield Result("Place", crawl.place, (Action("Open", "table"),), "Where you are", crawl.aloud)
    for place in crawl.places:
        actions = [Action("Open", f"places/{place.id}")]
        if place.id not in crawl.no_destinations and not view.fight:
            actions.append(Action("Go there", "table", command=TakeTurn(view.clock.token, to=place.id, descend=True)))
        text = " ".join((place.notes, place.loot, *(each.text for each in place.features)))
        yield Result("Place", place.heading, tuple(actions), place.aloud, text)
    for chart in view.maps:
        yield Result("Map", chart.name, (Action("Open", "map", command=OpenMap(chart.id)),))


def _encounters(view: View) -> Iterator[Result]:
    for each in view.encounters.values():
        actions = [Action("Open", f"encounter/{each.id}")]
        if each.troops:
            actions.append(Action("To the table", "table", command=BringEncounter(each.id)))
        troops = ", ".join(troop.sheet.name for troop in each.troops)
        yield Result("Encounter", each.name, tuple(actions), troops, each.notes)


def _library(view: View) -> Iterator[Result]:
    """The GM's own monsters and items are in the book."""
    if not view.library:
        return
    for handout in view.library.handouts:
        yield Result("Handout", handout.name, (Action("Open", f"handouts/{handout.id}"),), text=handout.text)
    for entry in view.library.entries.values():
        opens = Action("Open", f"library/{entry.id}")
        if isinstance(entry, Note):
            yield Result("Note", entry.name, (opens,), text=entry.text)
        elif isinstance(entry, Parcel):
            yield Result("Treasure", entry.name, (opens,), text=entry.loot)
        elif isinstance(entry, RandomTable):
            rolls = Action("Roll in secret", command=RollTable(entry.id), secret=True)
            yield Result("Table", entry.name, (opens, rolls), entry.note)


def _journal(view: View) -> Iterator[Result]:
    for page in sorted(view.journal.values(), key=lambda each: each.title):
        if not page.removed:
            opens = Action("Open", f"journal/{page.id}")
            yield Result("Journal", page.title, (opens,), page.kind.capitalize(), page.text)


def _book(view: View) -> Iterator[Result]:
    for heading in contents(view):
        actions = [Action("Read", article=heading.subject)]
        if view.gm and heading.kind == "monster":
            actions.append(Action("Add one", "table", command=AddMonsters(monster=heading.key)))
        yield Result(heading.kind.capitalize(), heading.name, tuple(actions), heading.brief, heading.text)


def _rules(view: View) -> Iterator[Result]:
    for rule in rules_of(view.book):
        text = " ".join((rule.text, *rule.rulings)) if rule.in_force(view.book) else rule.otherwise
        if text:
            yield Result("Rule", rule.title, (Action("Read", f"rules/{rule.slug}"),), text)


def everything(view: View) -> Iterator[Result]:
    yield from offered(view)
    yield from screens(view.gm)
    for source in (_creatures, _places, _encounters, _library, _journal, _book, _castings, _carried, _rules):
        yield from source(view)
