"""Spellbooks and scrolls that are found, read and used."""

from rules.bx.characters.checks import BxCommand
from rules.bx.characters.numbers import adventurer, character_class
from rules.bx.magic import casting, spellbook
from rules.bx.tables import spell_named
from rules.combat.attacks import check_sight
from rules.combat.turns import check_able, check_action, check_can, spend_action
from rules.effects.items import look_at_scroll
from rules.effects.kinds.reveal import sense
from rules.effects.lasting import granted
from rules.effects.outlines import Aim
from rules.effects.registry import Landing
from rules.gear.ingredients import read_ingredients
from rules.gear.inventory import holder
from rules.gear.packs import find_item, take
from rules.health.conditions import end_on
from rules.log import GM_ONLY
from rules.refusal import Refusal
from rules.state.bx import Adventurer
from rules.state.creature import Creature
from rules.state.items import Item, Recipe, Writing
from rules.table.command import Id, Ids, Words
from rules.table.table import Table
from rules.table.wording import listed

RULE = "spellbook"


def reads_magic(sheet: Adventurer) -> bool:
    return any(each.spell == spellbook.READ_MAGIC for each in sheet.spellbook)


def _can_decipher(t: Table, reader: Creature) -> bool:
    return reads_magic(adventurer(reader)) or "read_magic" in granted(t.book, reader, openly=True)


class Inscribe(BxCommand):
    """Put a spell in a found spellbook, scroll or potion, or the `recipe` for its potion. With no spell, wipe it."""

    holder: Id
    item: Id
    spell: Id = ""
    recipe: bool = False
    ingredients: Words = ""  # a list, such as "2 bat wings, a ruby"

    def run(self, t: Table) -> None:
        item = find_item(holder(t, self.holder)[0], self.item)
        writing = item.writing = item.writing or Writing()
        if not self.spell:
            writing.spells, writing.recipes = [], []
        elif self.recipe:
            named = read_ingredients(t, self.ingredients)
            others = [each for each in writing.recipes if each.spell != self.spell]
            writing.recipes = [*others, Recipe(spell_named(t.book, self.spell).key, named)]
        else:
            writing.spells = list(dict.fromkeys([*writing.spells, spell_named(t.book, self.spell).key]))
        t.say(f"The writing in {item.name} is noted.", kind="edit", rule=RULE, to=GM_ONLY)


class Decipher(BxCommand):
    """Open a spellbook or a scroll, and learn any recipes in it. Only a cleric's scroll needs no Read Magic."""

    for_players = True
    creature: Id
    holder: Id
    item: Id

    def check_allowed(self, t: Table) -> None:
        """What a scroll holds is secret, so a cleric may try any."""
        reader, item = t.controlled(self.creature), find_item(holder(t, self.holder)[0], self.item)
        sheet = adventurer(reader)
        if not reader.is_active:
            raise Refusal(f"{reader.title} is in no state to read.")
        may_be_prayer = item.ware == "scroll" and character_class(t.book, sheet).spell_list == "cleric"
        t.require(may_be_prayer or _can_decipher(t, reader), RULE, f"{reader.title} does not know Read Magic.")
        check_action(t, reader)

    def run(self, t: Table) -> None:
        reader, item = t.controlled(self.creature), find_item(holder(t, self.holder)[0], self.item)
        sheet = adventurer(reader)
        if look_at_scroll(t, reader, item):
            spend_action(t, reader, "other")
            return
        writing = item.writing
        lists = {spell_named(t.book, key).list for key in writing.spells} if writing and not writing.recipes else set()
        is_prayer = (
            item.ware == "scroll" and lists == {"cleric"} and character_class(t.book, sheet).spell_list == "cleric"
        )
        t.require(is_prayer or _can_decipher(t, reader), RULE, f"{reader.title} does not know Read Magic.")
        spend_action(t, reader, "other")
        if not writing or not (writing.spells or writing.recipes) or item.ware == "potion":
            t.say(f"{reader.title} finds no magical writing in {item.known_name}.", rule=RULE, about=reader)
            return
        _open(t, reader, item, writing)


def _open(t: Table, reader: Creature, item: Item, writing: Writing) -> None:
    writing.opened = True
    if isinstance(sheet := reader.sheet, Adventurer):
        sheet.recipes += [each for each in writing.recipes if each not in sheet.recipes]
    found = [spell_named(t.book, key).name for key in writing.spells]
    found += [f"a recipe for a potion of {spell_named(t.book, each.spell).name}" for each in writing.recipes]
    t.say(f"{reader.title} reads {item.known_name}: {listed(found)}.", rule=RULE, about=reader, story=True)


@sense("writing", "what the user's scrolls and spellbooks hold", "No unread magical writing is at hand.", watch=True)
def _read_all(t: Table, landing: Landing, feet: int) -> bool:
    found = False
    for item in (*landing.target.pack.items, *t.game.stash.items):
        writing = item.writing
        if writing and not writing.opened and (writing.spells or writing.recipes) and item.ware != "potion":
            _open(t, landing.target, item, writing)
            found = True
    return found


class CastScroll(BxCommand):
    """Cast a spell from a scroll that has been read. It fades from the scroll. The other fields are as for `cast`."""

    for_players = True
    creature: Id
    item: Id
    spell: Id
    targets: Ids = []
    use: Id = ""
    choice: Words = ""
    aim: Aim = None

    def check_allowed(self, t: Table) -> None:
        reader = t.controlled(self.creature)
        item, spell = find_item(reader.pack, self.item), spell_named(t.book, self.spell)
        writing = item.writing
        if item.ware != "scroll" or not writing or not writing.opened or spell.key not in writing.spells:
            raise Refusal("That is not a spell on a scroll that has been read.", rule=RULE)
        own_list = character_class(t.book, adventurer(reader)).spell_list == spell.list
        t.require(own_list, "spellcasting", f"{spell.name} is not of {reader.title}'s kind of magic.")
        check_able(t, reader)
        check_can(t, reader, "cast")
        check_action(t, reader)

    def run(self, t: Table) -> None:
        reader = t.controlled(self.creature)
        item, spell = find_item(reader.pack, self.item), spell_named(t.book, self.spell)
        writing = item.writing
        assert writing
        targets = t.creatures(self.targets)
        spend_action(t, reader, "cast")
        check_sight(t, reader, (each for each in targets if each.side != reader.side))
        if len(writing.spells) == 1:
            take(t, reader.pack, item)
        else:
            writing.spells.remove(spell.key)
        end_on(t, reader, "cast")
        casting.cast(t, reader, spell.key, targets, self.use, self.choice, self.aim, "a scroll")
