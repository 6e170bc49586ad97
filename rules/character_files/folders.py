"""An account's folder of characters: a game in which they are made and kept, and never played."""

import msgspec
from msgspec.structs import replace

from rules.character_files.importing import ImportCharacter
from rules.refusal import Forbidden, Refusal
from rules.state.book import Book
from rules.state.bx import Adventurer
from rules.state.game import Game
from rules.table.command import Command, name_of
from rules.table.table import Table

MOST_HOMEBREW = 500
NEEDS_A_TABLE = "That is done at a table, and not in My characters."
# Closed by default: a new command does not work in a folder until it is listed.
COMMANDS = frozenset(
    {
        *("instant_character", "roll_abilities", "create_character", "create_hero", "enter_character"),
        *("import_character", "keep_character", "delete_character"),
        *("edit_character", "edit_sheet", "edit_hero", "override", "change_hp", "set_portrait", "write_notes"),
        *("choose_languages", "spend_points", "refund_points", "write_knack", "strike_knack"),
        *("learn_spell", "forget_spell", "prepare_spells"),
        *("buy", "buy_kit", "add_item", "edit_item", "equip", "set_coins", "change_coins"),
    }
)


def works_in_a_folder(command: Command) -> bool:
    return name_of(type(command)) in COMMANDS


def check_command(command: Command) -> None:
    if not works_in_a_folder(command):
        raise Forbidden(NEEDS_A_TABLE)


def check_nobody_fell(game: Game) -> None:
    """A fall waits for a GM, and a folder has none."""
    if any(each.fall or each.hp < 1 for each in game.creatures.values()):
        raise Refusal("Away from a table, a character keeps at least 1 HP.")


class BringCharacter(ImportCharacter):
    """From a folder to a table."""

    in_api = False
    origin = "A copy from their player's own characters"


class KeepCharacter(ImportCharacter):
    """From a table to a folder. No GM can add homebrew there, so what it uses of the table's `book` comes along."""

    in_api = False
    origin = "A copy, kept from a table"
    book: Book = Book("")

    def run(self, t: Table) -> None:
        written = msgspec.json.encode(self.character).decode()
        shelves = {
            shelf: getattr(t.book, shelf)
            | {key: each for key, each in getattr(self.book, shelf).items() if f'"{key}"' in written and _is_own(key)}
            for shelf in ("classes", "wares", "spells", "conditions")
        }
        if any(len(each) > MOST_HOMEBREW for each in shelves.values()):
            raise Refusal(f"My characters holds {MOST_HOMEBREW} of each kind of homebrew. Export this one instead.")
        t.game.book = replace(t.book, **shelves)
        earlier = set(t.game.creatures)
        super().run(t)
        for key in t.game.creatures.keys() - earlier:
            # No night passes in a folder.
            if isinstance(sheet := t.game.creatures[key].sheet, Adventurer):
                sheet.may_prepare = True


def _is_own(key: str) -> bool:
    """A table's change to something printed stays behind, or it would change the folder's other characters."""
    return key.startswith("own_")
