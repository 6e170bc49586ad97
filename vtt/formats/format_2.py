"""From format 1 to format 2. Steps run in the order that they are written here; docs/saves.md shows one.

A new field with a default, or a new kind of thing, needs no step.
"""

from vtt.formats.format_2_bestiary import complete_printed_monsters
from vtt.formats.format_2_conditions import conditions_to_effects
from vtt.formats.format_2_items import recognise_items
from vtt.formats.format_2_monsters import words_to_powers
from vtt.formats.format_2_spells import spells_to_powers
from vtt.formats.upgrade import SavedGame, Upgrade

upgrade = Upgrade()
upgrade.game(conditions_to_effects)
upgrade.game(spells_to_powers)
upgrade.game(recognise_items)
upgrade.game(complete_printed_monsters)
upgrade.game(words_to_powers)


@upgrade.game
def leave_traps_to_the_gm(game: SavedGame) -> None:
    if "book" in game:
        game["book"].setdefault("changes", {})["traps"] = "off"
