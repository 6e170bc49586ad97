"""The action bar: who may act, and what each can do now. static/js/actions/ shows one bar at a time."""

from collections.abc import Iterator
from itertools import cycle
from string import ascii_lowercase
from typing import NamedTuple
from urllib.parse import quote

from msgspec import Struct
from msgspec.structs import replace

from rules.combat.actions import Cast
from rules.combat.item_use import UseItem
from rules.table.barred import Barred
from rules.table.command import Command, Offer, name_of
from rules.table.system import Casting, Chip, Use
from rules.table.wording import listed
from rules.visibility import Memo, View
from rules.visibility.ahead import Ahead
from rules.visibility.cards import Card, WeaponView
from rules.visibility.choices import Choices, choices_for
from rules.visibility.rows import Row
from vtt.screen.orders import OrderList, order_list
from vtt.screen.panel import Panel
from vtt.screen.targets import targets, targets_panel

_ANYONE = Use("", "some")
_OFFER_ICONS = {
    "use_power": "flame",
    "move": "footprints",
    "use_item": "flask-round",
    "turn_undead": "sun",
    "act": "hourglass",
    "declare": "shield",
}
_MEASURED = ("range", "feet", "between")
_CHIP_CLASSES = {True: "for-missiles", False: "for-melee", None: ""}


class Action(NamedTuple):
    """A spell, an item or a power. It is chosen, aimed, and then sent."""

    kind: str
    key: str
    name: str
    hint: str
    command: Command
    uses: list[Use]
    barred: Barred | None
    verb: str = "Use"
    about: str = ""  # the subject of its article, or
    text: str = ""  # its description

    @property
    def slug(self) -> str:
        return f"{self.kind}-{quote(self.key)}"

    @property
    def icon(self) -> str:
        return {"spell": "sparkles", "item": "wand-sparkles", "power": "flame", "scroll": "scroll"}[self.kind]

    @property
    def asking(self) -> Use | None:
        return next((each for each in self.uses if each.asks), None)

    @property
    def takes_living(self) -> bool:
        return any(each.takes and not each.dead for each in self.uses)

    @property
    def takes_dead(self) -> bool:
        return any(each.dead for each in self.uses)


def actions_of(card: Card) -> list[Action]:
    """What would work comes first."""
    return sorted(_actions(card), key=lambda action: bool(action.barred))


def _actions(card: Card) -> Iterator[Action]:
    for power in (each for each in card.powers if each.aimed):
        offer, name = power.offer, power.offer.label
        yield Action("power", name, name, offer.hint, offer.command, [power.use], offer.barred, text=power.about)
    for spell in {each.key: each for each in card.spells}.values():
        cast, barred = Cast(card.id, spell.key), card.barred_spells[spell.key]
        about = f"spell.{spell.key}"
        yield Action("spell", spell.key, spell.name, spell.hint, cast, _uses(spell), barred, "Cast", about)
    for offer, spell in card.scrolls:
        about, uses = f"spell.{spell.key}", _uses(spell)
        yield Action("scroll", spell.key, spell.name, offer.hint, offer.command, uses, offer.barred, "Cast", about)
    for item in card.items:
        use, barred = UseItem(card.id, item.key), card.barred_items[item.key]
        yield Action("item", item.key, item.name, "", use, _uses(item), barred, item.hint, f"carried.{item.key}")


def _uses(casting: Casting) -> list[Use]:
    return casting.uses or [_ANYONE]


class Circumstance(NamedTuple):
    chip: Chip
    choices: dict[int | str, str]
    value: int | str
    css_class: str  # hides it for the wrong sort of weapon


class Bar(Struct, frozen=True):
    """One creature's bar, or a band's. It is compared at every step, and worked out only when it is drawn."""

    id: str
    card: Card
    choices: Choices
    chips: list[Chip]
    gm: bool
    is_band: bool
    has_foes: bool
    may_ready: bool
    on_map: bool
    is_guest: bool
    orders: OrderList | None  # where there are any, or they are being given
    ahead: Ahead | None  # with this, its controls give orders

    @property
    def offered(self) -> Card:
        """The card that its controls are made from."""
        return self.ahead.card if self.ahead else self.card

    @property
    def is_due(self) -> bool:
        return _is_due(self.card)

    @property
    def is_open(self) -> bool:
        """The GM always has the controls, so as to overrule."""
        return self.gm or (self.offered.mode in ("act", "free") and self.offered.may_act)

    @property
    def may_turn_to_orders(self) -> bool:
        return not self.ahead and not self.is_band and self.card.mode != "free" and self.card.may_fight

    @property
    def order_reach(self) -> list[tuple[int, str]] | None:
        """Given if dragging its token is an order."""
        return self.ahead.reach if self.ahead and (self.is_guest or not self.card.may_move) else None

    @property
    def still_open(self) -> list[Offer]:
        """What can be done at once by one who has acted, such as a move."""
        return [each for each in self.card.offers if not each.barred and self.card.mode == "act" and not self.is_guest]

    @property
    def invitation(self) -> str:
        waits = {"wait": "Waiting for your side's turn. ", "act": f"{self.card.name} has acted. " * (not self.is_due)}
        return f"{'' if self.gm else waits.get(self.card.mode, '')}Orders for the coming turn:"

    @property
    def weapons(self) -> list[WeaponView]:
        is_wanted = self.offered.mode != "declare" and (self.gm or self.has_foes or self.offered.mode != "free")
        return self.offered.weapons if self.is_open and is_wanted else []

    @property
    def weapon(self) -> str:
        """The one in hand."""
        is_usable = any(each.key == self.card.weapon and not each.barred for each in self.offered.weapons)
        return self.card.weapon if is_usable else self.offered.weapon

    @property
    def actions(self) -> list[Action]:
        if self.offered.mode == "declare" or (self.offered.mode == "wait" and not self.gm):
            return []
        return [each for each in actions_of(self.offered) if self.is_open or not each.barred]

    @property
    def offers(self) -> list[tuple[Offer, str]]:
        """What takes one press, each with its icon."""
        card = self.offered
        if card.mode == "declare" or (card.mode == "wait" and not self.gm):
            return []
        found = [*(each.offer for each in card.powers if not each.aimed), *card.offers]
        # While declarations are open, they are made at once.
        found += self.ahead.stances if self.ahead and not self.card.declarations else []
        if self.ahead:
            found = [replace(each, hint=", ".join(filter(None, ("order", each.hint)))) for each in found]
        return [(each, _OFFER_ICONS.get(name_of(type(each.command)), "hand")) for each in found]

    @property
    def may_improvise(self) -> bool:
        return self.offered.mode == "act" and self.offered.may_act and not self.is_band

    @property
    def may_hold(self) -> bool:
        return self.may_ready and self.card.may_fight and bool(self.weapons)

    @property
    def circumstances(self) -> list[Circumstance]:
        return [self._circumstance(chip) for chip in self.chips]

    def _circumstance(self, chip: Chip) -> Circumstance:
        choices: dict[int | str, str] = dict(chip.choices.items())
        if self.on_map and chip.key in _MEASURED:
            return Circumstance(chip, choices and {"": "From the map", **choices}, "", _CHIP_CLASSES[chip.missile])
        return Circumstance(chip, choices, self.card.situation.get(chip.key, 0), _CHIP_CLASSES[chip.missile])

    @property
    def note(self) -> str:
        card = self.card
        if card.mode == "declare" and not self.ahead:
            reasons = dict.fromkeys(offer.barred.reason for offer, _ in card.declarations if offer.barred)
            return " ".join(reasons) or "Attacking or moving needs no declaration. A second press takes one back."
        if card.readied:
            return f"{card.name} is ready: {card.readied}"
        if self.is_open:
            return "" if self.weapons or self.actions or self.offers else "No foe is in sight."
        return "Waiting for your side's turn" if card.mode == "wait" else f"{card.name} has acted"


def bar_of(view: View, card: Card, *, is_guest: bool = False, ahead: Ahead | None = None) -> Bar:
    """A band's attackers are left out. They alone change as it attacks, so they are a panel of their own."""
    is_band, given = len(card.attackers) > 1, view.orders.get(card.id)
    return Bar(
        id=f"{'act' if is_guest else 'bar'}-{card.id}",
        card=replace(card, attackers=[]),
        choices=choices_for(view, card.id, uses_on(ahead.card if ahead else card)),
        chips=view.chips,
        gm=view.gm,
        is_band=is_band,
        has_foes=len(view.sides) > 1,
        may_ready=view.book.on("readied-attack"),
        on_map=bool(view.map and view.map.sheet.shown),
        is_guest=is_guest,
        orders=order_list(view, card.id) if ahead or (given and given.round and not is_band) else None,
        ahead=ahead,
    )


def bar_panel(view: View, card: Card, *, is_guest: bool = False, ahead: Ahead | None = None) -> Panel:
    bar = bar_of(view, card, is_guest=is_guest, ahead=ahead)
    if not bar.is_band:
        return Panel(bar.id, "actions/bar.html", {"bar": bar})
    # Hidden monsters have no numbers yet.
    marks = (f" {letter}" * card.hidden for letter in cycle(ascii_lowercase))
    chips = tuple(
        Panel(f"{bar.id}-chip-{pick.id}", "actions/attacker.html", {"id": bar.id, "pick": pick, "mark": mark})
        for pick, mark in zip(card.attackers, marks, strict=False)
    )
    attackers = Panel(f"{bar.id}-by", "actions/attackers.html", {"id": bar.id}, chips)
    return Panel(bar.id, "actions/bar.html", {"bar": bar}, (attackers,))


def actions_panel(view: View, memo: Memo) -> Panel:
    cards = cards_at_hand(view)
    bars = tuple(bar_panel(view, card, ahead=view.ahead.get(card.id)) for card in cards)
    children = (
        Panel(
            "actors", "actions/tabs.html", {"tabs": tabs(view, cards), "token": view.fight.token if view.fight else ""}
        ),
        Panel("bars", "actions/bars.html", {}, bars),
        memo(targets_panel, memo.steady(f"targets {view.gm}", memo(targets, view.sides, view.targets))),
    )
    return Panel("actions", "actions/actions.html", {}, children)


def _is_due(card: Card) -> bool:
    return card.may_act and card.mode != "wait"


def uses_on(card: Card) -> Iterator[Use]:
    scrolls = (spell for _, spell in card.scrolls)
    return (use for each in (*card.spells, *scrolls, *card.items) for use in each.uses)


def cards_at_hand(view: View) -> list[Card]:
    """Those whose bars are pushed. The GM fetches anyone else's on choosing them."""
    own = [view.cards[each] for each in view.mine if each in view.cards]
    if not view.gm:
        has_foes = view.fight or len(view.sides) > 1
        busy = [card for card in own if has_foes or card.spells or card.items or card.powers or card.offers]
        # The first bar is the one that opens, and that should not be a retainer's.
        first = view.sheets.get(busy[0].id) if busy else None
        return [own[0], *busy] if first and first.employer and own[0] is not busy[0] else busy
    # One monster alone keeps what a band has no room for, such as its moves and its items.
    bands = [band if len(band.attackers) > 1 else view.cards[band.id] for band in view.bands]
    due = [card for card in (*bands, *own) if card.mode == "act" or (card.mode == "free" and card.hidden)]
    # Monsters declare one by one. The first of each kind is at hand, and the rest are pointed at.
    due += [view.cards[band.id] for band in view.bands if band.mode == "declare" and not band.hidden]
    return sorted(due, key=lambda card: card.hidden)


class Tab(NamedTuple):
    id: str
    name: str
    bar: str = ""  # its id, if it is pushed
    note: str = ""
    key: str = ""
    is_due: bool = False  # a click on the creature chooses it
    leads: bool = False  # it is chosen unasked
    is_done: bool = False
    hidden: bool = False


def tabs(view: View, cards: list[Card]) -> list[Tab]:
    party = [row for row in view.sides[0].rows if row.id in view.cards] if view.gm and view.fight else []
    party = [row for row in party if view.cards[row.id].mode in ("act", "declare")]
    keys = {row.id: str(place) for place, row in enumerate(party[:9], 1)}
    found = {card.id: _tab(card, f"bar-{card.id}", keys.get(card.id, "")) for card in cards}
    for row in party:
        tab = found.get(row.id) or _tab(view.cards[row.id], "", keys.get(row.id, ""))
        found[row.id] = tab._replace(note=_doing(view, row))
    return sorted(found.values(), key=lambda tab: tab.hidden)


def _tab(card: Card, bar: str, key: str) -> Tab:
    is_due = _is_due(card)
    leads = is_due and bool(bar) and not card.hidden
    is_done = card.mode == "act" and not card.may_act
    return Tab(card.id, card.name, bar, "", key, is_due, leads, is_done, card.hidden)


def _doing(view: View, row: Row) -> str:
    ordered = view.orders[row.id].words if row.id in view.orders else []
    return listed(row.declared or [row.state] * row.down or ordered)
