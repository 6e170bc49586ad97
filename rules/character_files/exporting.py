"""What a character takes along. As in a view, only what is listed gets out."""

import msgspec

from rules.combat.ammunition import recoverable
from rules.refusal import Refusal
from rules.state.book import Book
from rules.state.bx import Adventurer
from rules.state.creature import Creature, Sheet
from rules.state.items import Item, Pack, Writing
from rules.state.roll_under import Hero

_SHEET_FIELDS = {
    Adventurer: "character_class abilities level xp alignment languages spellbook prepared may_prepare recipes "
    "slept_on_xp overrides",
    Hero: "body mind skills extra_perception extra_mp mp_spent burden knacks points ledger",
}


def as_its_player_knows(book: Book, creature: Creature) -> Creature:
    """Without what is secret, or what belongs to one table's clock: conditions, poison, a fall, a turn."""
    carried = [*creature.pack.items, *recoverable(book, creature)]
    pack = Pack([_item(item, str(place)) for place, item in enumerate(carried, 1)], dict(creature.pack.coins))
    sheet = _sheet(creature.sheet)
    return Creature(id="", name=creature.name, sheet=sheet, hp=creature.hp, max_hp=creature.max_hp, pack=pack)


def homebrew_names(book: Book) -> dict[str, str]:
    """The campaign's own classes, spells and wares. Another campaign has other keys, so they go by name."""
    spells = {key: f"spell {each.name}" for key, each in book.spells.items()}
    wares = {key: f"weapon {each.name}" for key, each in book.wares.items()}
    return {key: f"class {each.name}" for key, each in book.classes.items()} | spells | wares


def homebrew_used(book: Book, creature: Creature) -> dict[str, str]:
    written = msgspec.json.encode(creature).decode()
    return {key: name for key, name in homebrew_names(book).items() if f'"{key}"' in written and key.startswith("own_")}


def _sheet(sheet: Sheet) -> Adventurer | Hero:
    if not isinstance(sheet, Adventurer | Hero):
        raise Refusal("That is a monster, not a character.")
    return type(sheet)(**{name: getattr(sheet, name) for name in _SHEET_FIELDS[type(sheet)].split()})


def _item(item: Item, item_id: str) -> Item:
    known = Item(item_id, item.name, item.ware, item.count, item.equipped, item.weight, glows=item.glows)
    if item.truth and item.truth.identified:
        known.truth = item.truth
    if item.writing and item.writing.opened and item.writing.spells:
        known.writing = Writing(spells=item.writing.spells, opened=True)
    known.apart, known.appraised, known.guessed = item.apart, item.appraised, item.guessed
    known.worth = item.appraised
    return known
