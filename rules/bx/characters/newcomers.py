"""A character from another table, whose gear and spells are given by name."""

import re

from rules.bx.characters.creation import EnterCharacter
from rules.bx.magic import spellbook
from rules.bx.tables import spells
from rules.gear.arms import in_hand, worn
from rules.gear.packs import add_coins, stow
from rules.gear.wares import wares
from rules.refusal import Refusal
from rules.state.book import Book
from rules.state.bx import Adventurer, Learned
from rules.state.creature import Creature
from rules.state.items import Item, Truth, Ware
from rules.table.command import Amount, Prose
from rules.table.table import Table

_LINE = re.compile(
    r"(?:(?P<count>\d{1,8})(?: ?[x×])? )?(?P<name>.+?)(?: ?[x×] ?(?P<times>\d{1,4})| \((?P<held>\d{1,4})\))?"
    r"(?P<packed> \(packed\))?"
)
_BONUS = re.compile(r"(?<!\w)[+-][1-5]\b")
_COINS = re.compile(r"([pgesc])(?:p|(?:latinum|old|lectrum|ilver|opper)(?: pieces| coins)?)", re.I)
_OTHER_NAMES = {
    "bolt": "quarrel",
    "chain": "chainmail",
    "longsword": "sword",
    "plate": "plate_mail",
}


def _bare(name: str) -> str:
    """Its letters, without plurals or American spelling."""
    return re.sub(r"(?<=ch)es\b|s\b|[^a-z]", "", name.lower().replace("armor", "armour"))


def _ware_like(book: Book, name: str) -> Ware | None:
    """The ware that a name means, with or without what its brackets hold: "Elven mail (chainmail)"."""
    every = {each.key: each for each in wares(book)}
    known = {_bare(name): every[key] for name, key in _OTHER_NAMES.items() if key in every}
    known |= {_bare(name): each for each in every.values() for name in (each.key, each.name)}
    outside, _, inside = name.partition("(")
    names = (name, f"{inside} {outside}", outside, inside, re.sub(r"(?i) armou?r", "", outside))
    return next((known[bare] for bare in map(_bare, names) if bare in known), None)


class BringCharacter(EnterCharacter):
    """Type in a character with `gear` and `spells`, one to a line: "6 torches", "Sword +1", "Shield (packed)".

    Spells that cannot go into a spellbook are added to the notes.
    """

    for_players = False
    wounds: Amount = 0
    gear: Prose = ""
    spells: Prose = ""
    notes: Prose = ""

    def run(self, t: Table) -> None:
        super().run(t)
        newcomer = t.game.roster()[-1]
        assert isinstance(newcomer.sheet, Adventurer)
        newcomer.hp = max(1, self.hp - self.wounds)
        for line in self.gear.splitlines():
            if found := _LINE.fullmatch(" ".join(line.split())):
                _pack(t, newcomer, found)
        names = [line.strip() for line in self.spells.splitlines() if line.strip()]
        others = [name for name in names if not _learn(t.book, newcomer.sheet, name)]
        if notes := "\n".join(filter(None, [self.notes, f"Spells: {', '.join(others)}" * bool(others)])):
            t.game.notes[newcomer.id] = notes


def _pack(t: Table, owner: Creature, line: re.Match[str]) -> None:
    name, count = line["name"], int(line["count"] or line["times"] or line["held"] or 1)
    if coins := _COINS.fullmatch(name):
        add_coins(owner.pack, {f"{coins[1].lower()}p": count})
        return
    if len(name) > 60 or count > 9_999:
        raise Refusal(f"“{name[:30]}”: an item has a name of up to 60 characters, and a count of up to 9,999.")
    if count:
        ware, bonus = _ware_like(t.book, name), _BONUS.search(name)
        item = Item(t.token(), name, ware.key if ware else "", count, weight=ware.weight if ware else 0)
        if bonus:
            item.truth, item.apart = Truth(name, int(bonus[0]), identified=True), True
        elif ware and "(" not in name:
            item.name = ware.name
        item = stow(t, owner.pack, item)
        if ware and not line["packed"] and ware.kind in ("weapon", "armour", "shield"):
            taken = in_hand(t.book, owner.pack) if ware.kind == "weapon" else worn(t.book, owner.pack, ware.kind)
            item.equipped |= not taken and t.system.may_use(t.book, owner, ware)


def _learn(book: Book, sheet: Adventurer, name: str) -> bool:
    arcane = (each for each in spells(book) if each.list == "magic_user")
    spell = next((each.reverses or each.key for each in arcane if _bare(each.name) == _bare(name)), None)
    if not spell or not spellbook.is_arcane(book, sheet):
        return False
    if all(each.spell != spell for each in sheet.spellbook):
        sheet.spellbook.append(Learned(spell))
    return True
