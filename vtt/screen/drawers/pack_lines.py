"""A pack or the stash as it is shown: a line for each item, and what can be done with those that are open."""

from typing import NamedTuple

from markupsafe import Markup
from msgspec.structs import replace

from rules.articles.article import Article
from rules.articles.contents import about_item
from rules.articles.spells import spell_article
from rules.bx.characters.sheet import AdventurerSheet
from rules.bx.magic.casting import as_casting
from rules.bx.tables import spell_named
from rules.gear.catalogue import looks_usable
from rules.gear.inventory import NO_WARE, STASH
from rules.gear.names import ARMS, is_ring
from rules.gear.packs import coins_text
from rules.gear.wares import wares
from rules.table.barred import Barred
from rules.table.system import Casting
from rules.table.wording import counted, listed, signed
from rules.visibility.cards import Pick
from rules.visibility.choices import Choices, choices_for
from rules.visibility.item_controls import TRY
from rules.visibility.rows import Row
from rules.visibility.sheets import ItemView, PackView
from vtt.screen.drawers.registry import Bars, Opened
from vtt.screen.jinja import named, sends

Menu = list[tuple[str, str]]
_ARMS, _TO_USE, _THE_REST = "Arms and armour", "To use", "Everything else"


class Button(NamedTuple):
    label: str
    sends: Markup


class Mark(NamedTuple):
    words: str
    style: str = ""


class Question(NamedTuple):
    """What must be chosen before an item is used."""

    casting: Casting
    targets: list[Pick] | None
    choices: Choices


class UseForm(NamedTuple):
    label: str
    sends: Markup
    questions: list[Question]
    barred: Barred | None = None
    drinkers: Bars | None = None
    fold: str = ""  # what it is folded away under
    words: str = ""


class Inside(NamedTuple):
    """What an item opens into."""

    articles: list[Article]
    uses: list[UseForm]
    buttons: list[Button]
    readers: Menu
    giving_barred: Barred | None
    works_as: Menu


class Line(NamedTuple):
    item: ItemView
    detail: str
    marks: list[Mark]
    button: Button | None  # the likeliest thing to do, where one tap can do it
    opens_to: str  # and its name, where it needs choices
    inside: Inside | None
    is_aimed: bool = False  # those choices are made at the table


class ShownPack(NamedTuple):
    holder: str
    editable: bool
    coins: dict[str, int]
    purse: str
    takers: Menu
    groups: dict[str, list[Line]]


def _marks(item: ItemView) -> list[Mark]:
    marks = [
        Mark("no effect" * item.inert),
        Mark(("in hand" if item.kind == "weapon" else "worn") * item.equipped, "said"),
        Mark("will not come off" * item.stuck),
        Mark("lit" * item.lit, "said"),
        Mark("magical" * item.glows, "said"),
    ]
    if truth := item.truth:
        facts = (
            "" if truth.identified else truth.name,
            signed(truth.bonus) if truth.bonus else "",
            "cursed" * truth.cursed,
            "" if truth.magic or truth.identified else "not magical",
            "" if truth.charges is None else counted(truth.charges, "charge"),
            truth.note,
        )
        marks.append(Mark(", ".join(filter(None, facts)), "" if truth.identified else "secret"))
    return [each for each in marks if each.words]


def _is_long_shot(item: ItemView) -> bool:
    return bool(item.control and item.control.hint == TRY and not (item.glows or looks_usable(item.name)))


def _asks(casting: Casting, *, of_targets: bool = True) -> bool:
    return not casting.is_plain or (of_targets and casting.takes_targets)


def _group(item: ItemView) -> str:
    if item.kind in ARMS or item.kind == "ammunition":
        return _ARMS
    is_usable = item.kind == "potion" or item.ware == "scroll" or (item.control and not _is_long_shot(item))
    return _TO_USE if is_usable else _THE_REST


class _Lines:
    def __init__(self, opened: Opened, holder: str, editable: bool) -> None:
        self.opened, self.view, self.holder, self.editable = opened, opened.scene.view, holder, editable
        self.is_carried = holder != STASH
        self.party: list[Row] = [row for row in self.view.sides[0].rows if row.is_character]
        self.takers = named(row for row in self.party if row.id != holder) + [(STASH, "The stash")] * self.is_carried
        # In a folder of characters, things are bought and worn, but not used or handed over.
        self.is_in_play = not opened.scene.is_folder
        self.takers *= self.is_in_play

    def line(self, item: ItemView) -> Line:
        spells = [spell_named(self.view.book, key).name for key in item.spells if item.kind != "potion"]
        works_as = item.works_as and f"as {item.works_as.lower()}"
        detail = " · ".join(filter(None, (item.detail, works_as, listed(spells), item.appraised)))
        if not self.editable:
            return Line(item, detail, _marks(item), None, "", None)
        button = self.likeliest(item)
        inside = self.inside(item, button) if item.id in self.opened.unfolded else None
        opens_to = "" if _is_long_shot(item) or not self.is_in_play else self.opens_to(item)
        if button and button.label == opens_to:
            opens_to = ""
        return Line(item, detail, _marks(item), button, opens_to, inside, bool(opens_to) and self.is_aimed(item))

    def is_aimed(self, item: ItemView) -> bool:
        """The action bar has it ready, and there its targets can be pointed at."""
        card = self.view.cards.get(self.holder)
        if not card or card.mode not in ("free", "act") or card.barred_items.get(item.id):
            return False
        return any(each.key == item.id and each.takes_targets for each in card.items)

    def castings(self, item: ItemView) -> list[Casting]:
        return [as_casting(self.view.book, spell_named(self.view.book, key)) for key in item.spells]

    def equipping(self, item: ItemView) -> Button | None:
        if not self.is_carried or not (item.kind in ARMS or item.wearable) or (item.nearest and not item.equipped):
            return None
        command = self.opened.offers("equip", creature=self.holder, item=item.id, on=not item.equipped)
        return Button("Put away" if item.equipped else "Equip", command)

    def likeliest(self, item: ItemView) -> Button | None:
        if item.nearest:
            command = sends("edit_item", holder=self.holder, item=item.id, ware=item.nearest.key)
            return Button(f"Use as {item.nearest.name.lower()}", command)
        if not self.is_carried:
            return None
        if item.kind in ARMS or item.equipped or is_ring(item.name):
            return self.equipping(item)
        if not self.is_in_play:
            return None
        if self.needs_no_choice(item):
            command = self.opened.offers("use_item", creature=self.holder, item=item.id)
            return Button(item.control.hint if item.control else "Drink", command)
        if any(each.id == self.holder and item.ware in each.flames for each in self.view.crawl.order):
            return Button("Light", self.opened.offers("light_flame", creature=self.holder, flame=item.ware))
        return self.equipping(item) if item.glows and not item.control else None

    def needs_no_choice(self, item: ItemView) -> bool:
        if item.kind != "potion":
            return bool(item.control and not _asks(item.control))
        return not item.control and not any(_asks(each, of_targets=False) for each in self.castings(item)[:1])

    def opens_to(self, item: ItemView) -> str:
        if not self.is_carried:
            return ""
        if item.ware == "scroll" and item.spells:
            return "Cast"
        return item.control.hint if item.control else "Drink" * (item.kind == "potion")

    def question(self, casting: Casting, *, of_targets: bool = True) -> Question:
        targets = self.view.targets if of_targets else None
        return Question(casting, targets, choices_for(self.view, self.holder, casting.uses))

    def potion_form(self, item: ItemView) -> UseForm:
        fields = {"creature": self.holder, "item": item.id}
        questions = [self.question(each, of_targets=False) for each in self.castings(item)[:1]]
        questions += [self.question(item.control)] if item.control else []
        drinkers = self.opened.why_not_each("use_item", "target", (row.id for row in self.party), **fields)
        return UseForm("Use", sends("use_item", **fields), questions, drinkers=drinkers)

    def forms(self, casting: Casting, label: str, article: Article, command: str, **fields: str) -> list[UseForm]:
        """One for each use, so that each asks only what it needs, beside its own description."""
        if len(casting.uses) < 2:
            why = self.opened.why_not(command, **fields)
            return [UseForm(label, sends(command, **fields), [self.question(casting)], why)]
        words = {each.name: f"{each.text} {each.figures}".strip() for each in article.powers}
        return [
            UseForm(
                label,
                sends(command, **fields, use=use.name),
                [self.question(replace(casting, uses=[use]))],
                self.opened.why_not(command, **fields, use=use.name),
                fold=use.name if command == "use_item" else f"{casting.name}: {use.name.lower()}",
                words=words.get(use.name, ""),
            )
            for use in casting.uses
        ]

    def uses(self, item: ItemView, article: Article) -> list[UseForm]:
        if not self.is_carried or not self.is_in_play:
            return []
        fields, forms = {"creature": self.holder, "item": item.id}, []
        if item.kind == "potion":
            forms.append(self.potion_form(item))
        elif item.control:
            forms += self.forms(item.control, item.control.hint, article, "use_item", **fields)
            if _is_long_shot(item):
                forms = [each._replace(fold="See if it does anything") for each in forms]
        for spell in self.castings(item) if item.ware == "scroll" else ():
            about = spell_article(self.view, spell.key)
            forms += self.forms(spell, f"Cast {spell.name}", about, "cast_scroll", **fields, spell=spell.key)
        return forms

    def deciphering(self, item: ItemView, readers: Menu) -> list[Button]:
        buttons = []
        for reader, name in readers if item.kind != "potion" else ():
            numbers, is_own = self.view.sheets[reader].numbers, reader == self.holder
            if isinstance(numbers, AdventurerSheet) and (numbers.magic or (self.view.gm and is_own)):
                command = self.opened.offers("decipher", creature=reader, holder=self.holder, item=item.id)
                buttons.append(Button("Read its spells" if is_own else f"{name} reads its spells", command))
        return buttons

    def examining(self, item: ItemView) -> list[Button]:
        unknown = {
            ("magic", "Test for magic"): not item.glows,
            ("identity", "Identify"): not (item.truth and item.truth.identified),
        }
        return [
            Button(label, self.opened.offers("ask_examine", kind=kind, item=item.id))
            for (kind, label), is_unknown in unknown.items()
            if is_unknown and self.view.book.on("identify") and self.is_in_play
        ]

    def inside(self, item: ItemView, outside: Button | None) -> Inside:
        view, opened = self.view, self.opened
        may_read = [self.holder] if self.is_carried else view.cards
        readers = named(row for row in self.party if not row.out and row.id in may_read and self.is_in_play)
        equipping = self.equipping(item)
        buttons = [equipping] if equipping and equipping != outside else []
        if item.damage and self.is_in_play:
            buttons.append(Button(f"Roll {item.damage}", sends("say", text=f"{item.damage} # {item.name}")))
        buttons += self.deciphering(item, readers) + self.examining(item)
        buttons.append(Button("Drop", opened.offers("edit_item", holder=self.holder, item=item.id, count=0)))
        why = opened.why_not("give", holder=self.holder, item=item.id, to=self.takers[0][0]) if self.takers else None
        may_say = view.gm or not (item.found and item.ware)
        is_open_question = item.works_as or not item.ware or (view.gm and item.found)
        works_as = [(NO_WARE, "Nothing"), *named(wares(view.book), "key")] if may_say and is_open_question else []
        articles = about_item(view, item)
        uses = self.uses(item, articles[0])
        told = {each.fold for each in uses if each.words}
        articles[0] = replace(articles[0], powers=[each for each in articles[0].powers if each.name not in told])
        return Inside(articles, uses, buttons, readers, why, works_as)


def shown_pack(opened: Opened, holder: str, pack: PackView, *, editable: bool) -> ShownPack:
    """A character's items are grouped by kind, so that none moves when it is equipped. The stash is one list."""
    lines = _Lines(opened, holder, editable)
    groups: dict[str, list[Line]] = {title: [] for title in (_ARMS, _TO_USE, _THE_REST, "")}
    for item in pack.items:
        groups[_group(item) if lines.is_carried else ""].append(lines.line(item))
    purse = coins_text(pack.coins) if any(pack.coins.values()) else ""
    filled = {title: group for title, group in groups.items() if group}
    return ShownPack(holder, editable, pack.coins, purse, lines.takers, filled)
