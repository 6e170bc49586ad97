"""Research, copying, brewing and scribing."""

from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from rules.bx.characters.checks import BxCommand
from rules.bx.characters.numbers import adventurer
from rules.bx.magic import spellbook
from rules.bx.magic.grimoires import reads_magic
from rules.bx.tables import spell_named
from rules.clock.dates import short_date
from rules.clock.passing import ALARMS, Alarm, Interruption
from rules.gear.funds import Funds, pay_from
from rules.gear.ingredients import coins_in, gather
from rules.gear.packs import stow_regardless, take, worth
from rules.gear.values import held_by_party
from rules.refusal import Refusal
from rules.state.book import Book
from rules.state.bx import Adventurer, Learned, Spell
from rules.state.clock import DAY
from rules.state.creature import Creature
from rules.state.game import Game
from rules.state.items import Item, Truth, Writing
from rules.state.projects import Project, ProjectKind
from rules.table.command import Amount, Id
from rules.table.table import STALE, Table
from rules.table.wording import counted, listed

# Days and gold for each spell level.
RATES: dict[ProjectKind, tuple[int, int]] = {
    "research": (14, 1000),
    "copy": (2, 200),
    "brew": (7, 500),
    "scribe": (7, 500),
}
TITLES = {"research": "Researching {}", "copy": "Copying {}", "brew": "Brewing a potion of {}", "scribe": "Scribing {}"}
BASE_CRAFTING_LEVEL, MOST_PLANS = 9, 10
COINS = {"pp": 500, "gp": 100, "ep": 50, "sp": 10, "cp": 1}


def rule_of(kind: ProjectKind) -> str:
    return "research" if kind in ("research", "copy") else "crafting"


def title(book: Book, project: Project) -> str:
    return TITLES[project.kind].format(spell_named(book, project.spell).name)


def cost(project: Project) -> str:
    return listed([*project.ingredients, *[f"{project.gold:,} gp"] * bool(project.gold)]) or "nothing"


def terms(book: Book, slots: tuple[int, ...], kind: ProjectKind, spell: Spell) -> tuple[int, int]:
    """Days and gold."""
    days, gold = RATES["research" if kind == "copy" and not book.on("research") else kind]
    above = max(0, spell.level - len(slots)) if rule_of(kind) == "crafting" else 0
    return days * spell.level * (1 + above), gold * spell.level * (1 + above)


def holding(game: Game, spell: str, *, scrolls: bool) -> list[str]:
    """The names of the books, or of the scrolls, in which the party has read a spell."""
    read = [
        item for item in held_by_party(game) if item.writing and item.writing.opened and spell in item.writing.spells
    ]
    names = [item.known_name for item in read if item.ware != "potion" and (item.ware == "scroll") == scrolls]
    casters = [] if scrolls else [each for each in game.party() if _knows(adventurer(each), spell)]
    return names + [f"{each.title}'s book" for each in casters]


def _knows(sheet: Adventurer, spell: str) -> bool:
    return any(each.spell == spell for each in sheet.spellbook)


def with_recipe(game: Game, project: Project) -> Project:
    """A potion may be planned before its recipe is read. Named ingredients then take the place of the usual price."""
    sheet = adventurer(game.creatures[project.creature])
    recipe = next((each for each in sheet.recipes if each.spell == project.spell), None)
    if project.kind != "brew" or project.ends or project.ingredients or not recipe or not recipe.ingredients:
        return project
    _, usual = terms(game.book, spellbook.slots(game.book, sheet), project.kind, spell_named(game.book, project.spell))
    return replace(project, ingredients=recipe.ingredients, gold=0 if project.gold == usual else project.gold)


def missing(game: Game, project: Project) -> list[str]:
    maker, spell = game.creatures[project.creature], spell_named(game.book, project.spell)
    sheet, kind = adventurer(maker), project.kind
    short = -((worth(maker.pack.coins, COINS) - price(project)) // COINS["gp"])
    busy = any(each.creature == maker.id and each.ends for each in game.projects.values())
    novice = not game.book.on("crafting") and sheet.level < BASE_CRAFTING_LEVEL
    needs = {
        f"{short:,} gp more": short > 0,
        "free time": busy or maker.id in game.activities,
        f"a slot of level {spell.level}": kind == "research" and spell.level > len(spellbook.slots(game.book, sheet)),
        "Read Magic": kind == "copy" and not reads_magic(sheet),
        "a spellbook in which it has been read": kind == "copy" and not holding(game, spell.key, scrolls=False),
        f"level {BASE_CRAFTING_LEVEL}": rule_of(kind) == "crafting" and novice,
        "the spell in their own book": kind == "scribe" and not _knows(sheet, spell.key),
        "the recipe": kind == "brew" and all(each.spell != spell.key for each in sheet.recipes),
        "a laboratory": kind == "brew" and not project.fixed_laboratory and not maker.pack.find("laboratory"),
    }
    _, lacking = gather(game.book, maker.pack, project.ingredients)
    return [need for need, lacks in needs.items() if lacks] + lacking


def price(project: Project) -> int:
    """In copper, with any coin that the recipe names."""
    return project.gold * COINS["gp"] + worth(coins_in(project.ingredients), COINS)


def why_pointless(game: Game, project: Project) -> str:
    maker = game.creatures[project.creature]
    if rule_of(project.kind) == "research" and _knows(adventurer(maker), project.spell):
        return f"{maker.title} knows {spell_named(game.book, project.spell).name} already."
    return f"{maker.title} is dead." * maker.is_dead


def copyable(game: Game) -> list[str]:
    """The spells in every book that the party has read, its casters' own among them."""
    read = [item.writing for item in held_by_party(game) if item.ware not in ("potion", "scroll")]
    own = [each.spell for caster in game.party() for each in adventurer(caster).spellbook]
    return sorted({*own, *(spell for each in read if each and each.opened for spell in each.spells)})


class PlanProject(BxCommand):
    """Plan downtime work, and see its cost, its length and what it lacks. The last three fields are the GM's."""

    for_players = True
    creature: Id
    kind: ProjectKind
    spell: Id
    gold: Amount | None = None
    days: Annotated[int, Meta(ge=1, le=3_650)] | None = None
    fixed_laboratory: bool = False

    def run(self, t: Table) -> None:
        maker, spell, rule = t.controlled(self.creature), spell_named(t.book, self.spell), rule_of(self.kind)
        sheet = adventurer(maker)
        if not t.actor.gm and (self.gold is not None or self.days or self.fixed_laboratory):
            raise Refusal("Only the GM changes a project's terms, or grants a laboratory.", rule=rule)
        if sum(each.creature == maker.id for each in t.game.projects.values()) >= MOST_PLANS:
            raise Refusal(f"{maker.title} has {MOST_PLANS} projects already. Drop one first.")
        t.require(spellbook.is_arcane(t.book, sheet), rule, "That is work for an arcane caster.")
        if rule == "research":
            self.check_learnable(t, sheet, spell)
        days, gold = terms(t.book, spellbook.slots(t.book, sheet), self.kind, spell)
        recipes = [each for each in sheet.recipes if each.spell == spell.key and self.kind == "brew"]
        ingredients = recipes[0].ingredients if recipes else ()
        project = Project(
            id=t.token(),
            order=max((each.order for each in t.game.projects.values()), default=0) + 1,
            creature=maker.id,
            kind=self.kind,
            spell=spell.key,
            gold=self.gold if self.gold is not None else 0 if ingredients else gold,
            days=self.days or days,
            ingredients=ingredients,
            fixed_laboratory=self.fixed_laboratory,
        )
        t.game.projects[project.id] = project
        takes = f"{counted(project.days, 'day')} and {cost(project)}"
        t.say(f"{maker.title} plans: {title(t.book, project)}, for {takes}.", rule=rule, about=maker)

    def check_learnable(self, t: Table, sheet: Adventurer, spell: Spell) -> None:
        if spell.list != "magic_user" or spell.reverses or _knows(sheet, spell.key):
            raise Refusal(f"{spell.name} is not an arcane spell that this book lacks.", rule="research")
        if self.kind == "copy" and not holding(t.game, spell.key, scrolls=False):
            reason = "A scroll cannot be copied: it holds a spell made ready to cast, not the way to learn it."
            t.require(not holding(t.game, spell.key, scrolls=True), "spellbook", reason)


class _OnProject(BxCommand):
    for_players = True
    project: Id

    def find(self, t: Table) -> tuple[Project, Creature]:
        if not (project := t.game.projects.get(self.project)):
            raise Refusal(STALE)
        return project, t.controlled(project.creature)


class BeginProject(_OnProject):
    """Pay for a planned project and start it."""

    def check_allowed(self, t: Table) -> None:
        project, maker = self.find(t)
        if project.ends:
            raise Refusal("That is under way already.")
        if pointless := why_pointless(t.game, project):
            raise Refusal(pointless, rule=rule_of(project.kind))
        project = with_recipe(t.game, project)
        rule, lacks = rule_of(project.kind), missing(t.game, project)
        t.require(not lacks, rule, f"{maker.title} still needs {listed(lacks)}.")

    def run(self, t: Table) -> None:
        project, maker = self.find(t)
        project, rule = with_recipe(t.game, project), rule_of(project.kind)
        pay_from(t, Funds(maker.id), price(project), rule)
        for item, count in gather(t.book, maker.pack, project.ingredients)[0]:
            take(t, maker.pack, item, count)
        t.game.projects[project.id] = replace(project, ends=t.now + project.days * DAY)
        until = short_date(t.game.calendar, t.game.clock.day + project.days)
        text = f"{maker.title} begins: {title(t.book, project)}, for {cost(project)}, until {until}."
        t.say(text, rule=rule, about=maker)


class DropProject(_OnProject):
    """Give a project up. What was spent stays spent. With `unless_begun`, only a plan is dropped."""

    unless_begun: bool = False

    def run(self, t: Table) -> None:
        project, maker = self.find(t)
        if self.unless_begun and project.ends:
            raise Refusal("That has been begun and paid for since.")
        del t.game.projects[project.id]
        lost = f", and loses {cost(project)}" * bool(project.ends and (project.gold or project.ingredients))
        t.say(f"{maker.title} gives up: {title(t.book, project)}{lost}.", rule=rule_of(project.kind), about=maker)


def _product(t: Table, project: Project, spell: Spell) -> Item:
    potion = project.kind == "brew"
    name, writing = f"{'Potion' if potion else 'Scroll'} of {spell.name}", Writing(spells=[spell.key], opened=True)
    item = Item(t.token(), name, "potion" if potion else "scroll", weight=10 if potion else 1, apart=True, glows=True)
    item.truth, item.writing = Truth(identified=True), writing
    return item


def _times(t: Table) -> Iterable[int]:
    return (each.ends for each in t.game.projects.values() if each.ends)


def _finish(t: Table) -> Interruption:
    due = [each for each in t.game.projects.values() if each.ends and each.ends <= t.now]
    for project in sorted(due, key=lambda each: each.order):
        del t.game.projects[project.id]
        maker, spell = t.game.creatures.get(project.creature), spell_named(t.book, project.spell)
        if not maker or maker.is_dead:
            continue
        if rule_of(project.kind) == "crafting":
            stow_regardless(t, maker.pack, _product(t, project, spell))
        elif not _knows(adventurer(maker), spell.key):
            source = next(iter(holding(t.game, spell.key, scrolls=False)), "a spellbook")
            adventurer(maker).spellbook.append(Learned(spell.key, source if project.kind == "copy" else "research"))
        t.say(f"{maker.title} finishes: {title(t.book, project)}.", rule=rule_of(project.kind), about=maker, story=True)
    return Interruption.NOTICE if due else Interruption.NOTHING


ALARMS.append(Alarm(_times, _finish))
