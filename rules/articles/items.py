"""Gear and magic items. Until one is identified, players read only what it looks like."""

from functools import cache

from rules.articles.article import Article, Heading, in_words, power_lines, stated
from rules.data_files import load
from rules.effects.items import item_played
from rules.engine import system_of
from rules.gear.catalogue import MagicKind, magic_kinds
from rules.gear.packs import coins_text, in_coins
from rules.gear.wares import reaches_of, ware, wares
from rules.state.book import Book
from rules.state.items import Ware
from rules.state.library import MagicItem
from rules.table.wording import counted, signed
from rules.visibility import View
from rules.visibility.sheets import ItemView

_QUALITIES = {
    "melee": "melee",
    "missile": "missile",
    "slow": "slow",
    "two_handed": "two-handed",
    "silver": "silver",
    "untrained": "anyone can use it",
    "used_up": "used up when thrown",
}


@cache
def gear_texts() -> dict[str, str]:
    return load("articles/gear.toml", dict[str, str])


def carried(view: View) -> list[ItemView]:
    return [item for pack in (*(sheet.pack for sheet in view.sheets.values()), view.stash) for item in pack.items]


def _ware_figures(book: Book, kind: Ware) -> dict[str, object]:
    system, is_bx, shot = system_of(book), book.choice("game") == "bx", ware(book, kind.ammunition)
    price = coins_text(in_coins(kind.price, system.coins, system.price_coin)) if kind.price else "free"
    worn = f"{9 - kind.armour} [{10 + kind.armour}]" if kind.kind == "armour" else f"{kind.armour} better"
    reaches = " / ".join(map(str, reaches_of(book, kind)))
    return {
        "Damage": kind.damage,
        "Ranges": reaches and f"{reaches} ft",
        "Shoots": shot and f"{shot.name.lower()}s",
        "Use": ", ".join(words for each, words in _QUALITIES.items() if each in kind.qualities),
        "AC": is_bx and kind.armour and worn,
        "Defence": not is_bx and book.rulings.armour.get(kind.key),
        "Heals": kind.heals,
        "Weight": kind.weight and counted(kind.weight, "coin"),
        "Price": kind.price is not None and price + f" for {kind.bundle}" * (kind.bundle > 1 and kind.price > 0),
    }


def gear_headings(view: View) -> list[Heading]:
    texts = gear_texts()
    return [Heading("gear", it.key, it.name, texts.get(it.key, ""), it.kind.capitalize()) for it in wares(view.book)]


def gear_article(view: View, key: str) -> Article:
    kind = next(each for each in wares(view.book) if each.key == key)
    figures = stated(_ware_figures(view.book, kind))
    text = gear_texts().get(key, "")
    return Article(kind="gear", name=kind.name, brief=kind.kind.capitalize(), text=text, figures=figures)


def _own_kinds(view: View) -> dict[str, MagicKind]:
    """The GM's library, in the catalogue's shape."""
    entries = view.library.entries.values() if view.library else ()
    return {
        each.id: MagicKind(
            name=each.name,
            kind="oddment",
            face=each.face,
            text=each.note,
            ware=each.ware,
            bonus=each.bonus,
            cursed=each.cursed,
            charges=each.charges,
            users=each.users,
            powers=each.powers,
        )
        for each in entries
        if isinstance(each, MagicItem)
    }


def _brief(kind: MagicKind | None) -> str:
    return f"Magic {kind.kind}" if kind and kind.kind != "oddment" else "Magic item"


def item_headings(view: View) -> list[Heading]:
    known = {item.truth.key for item in carried(view) if item.truth}
    return [
        Heading("item", key, each.name, each.text, _brief(each))
        for key, each in {**magic_kinds(view.book), **_own_kinds(view)}.items()
        if view.gm or key in known
    ]


def _magic_figures(kind: MagicKind) -> dict[str, object]:
    return {
        "Bonus": kind.bonus and signed(kind.bonus),
        "Cursed": "yes" * kind.cursed,
        "Charges": kind.charges and f"{kind.charges} when found",
        "Used by": in_words(kind.users, " or "),
    }


def item_article(view: View, key: str) -> Article:
    book, kind = view.book, magic_kinds(view.book).get(key) or _own_kinds(view)[key]
    plain = ware(book, kind.ware)
    figures = {**(_ware_figures(book, plain) if plain else {}), **_magic_figures(kind), "Price": ""}
    return Article(
        kind="item",
        name=kind.name,
        brief=_brief(kind),
        text=kind.text,
        figures=stated({**figures, "Looks like": kind.face}),
        powers=power_lines(book, kind.powers),
        played=item_played(book, kind),
    )


def carried_article(view: View, item: ItemView) -> Article:
    """An item's view has its truth only for those who know it."""
    book, truth = view.book, item.truth
    plain = ware(book, (truth and truth.ware) or item.ware)
    figures = {**(_ware_figures(book, plain) if plain else {}), "Weight": item.weight and counted(item.weight, "coin")}
    if not truth:
        text = gear_texts().get(item.ware, "") or "It has no rules that you know of." * (not plain)
        figures |= {"Magical": "yes, but not yet identified" * item.glows}
        return Article(kind="gear", name=item.name, brief=item.kind.capitalize(), text=text, figures=stated(figures))
    kind = magic_kinds(book).get(truth.key)
    figures |= {
        **(_magic_figures(kind) if kind else {}),
        **stated({"Charges": truth.charges is not None and f"{truth.charges} left"}),
        **stated({"Used by": in_words(truth.users, " or ")}),
        "Bonus": truth.bonus and signed(truth.bonus),
        "Cursed": "yes" * truth.cursed,
        "Price": "",
        "Note": truth.note,
        "Players call it": item.name * (not truth.identified),
    }
    return Article(
        kind="item",
        name=truth.name or item.name,
        brief=_brief(kind) if truth.magic else "Not magical",
        text=kind.text if kind else "",
        figures=stated(figures),
        powers=power_lines(book, truth.powers or (kind.powers if kind else ())),
        secret=not truth.identified,
    )
