"""A character from another table, whose gear and spells are given by name."""

from rules.bx.characters.creation import EnterCharacter
from rules.bx.magic import spellbook
from rules.bx.tables import spell_named
from rules.gear.inventory import put_on_if_free, remark_on
from rules.gear.packs import add_coins, stow
from rules.gear.wares import ware_of
from rules.gear.written import read_haul
from rules.state.book import Book
from rules.state.bx import Adventurer, Learned
from rules.table.command import Amount, Prose
from rules.table.table import Table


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
        haul = read_haul(t, self.gear)
        add_coins(newcomer.pack, haul.coins)
        for item in haul.items:
            line = stow(t, newcomer.pack, item)
            if item.id not in haul.packed and t.system.may_use(t.book, newcomer, ware_of(t.book, line)):
                put_on_if_free(t, newcomer, line)
        remark_on(t, haul, newcomer)
        names = [line.strip() for line in self.spells.splitlines() if line.strip()]
        others = [name for name in names if not _learn(t.book, newcomer.sheet, name)]
        if notes := "\n".join(filter(None, [self.notes, f"Spells: {', '.join(others)}" * bool(others)])):
            t.game.notes[newcomer.id] = notes


def _learn(book: Book, sheet: Adventurer, name: str) -> bool:
    key = spellbook.spell_called(book, name, divine=False)
    if not key or (spell := spell_named(book, key)).list != "magic_user" or not spellbook.is_arcane(book, sheet):
        return False
    if all(each.spell != (spell.reverses or key) for each in sheet.spellbook):
        sheet.spellbook.append(Learned(spell.reverses or key))
    return True
