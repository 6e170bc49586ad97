"""The version of what is stored, and the one chain of upgrades for rows, undo records and files.

docs/saves.md says how to write an upgrade.
"""

from rules.refusal import Refusal
from vtt.formats import format_2
from vtt.formats.upgrade import Upgrade

FORMAT = 2
# By the format that each one starts from.
UPGRADES: dict[int, Upgrade] = {1: format_2.upgrade}


def check_format(stored: int, what: str = "campaign") -> None:
    if stored > FORMAT:
        raise Refusal(f"This {what} was saved by a newer Rushlight. Upgrade to open it.")
    if stored < 1:
        raise Refusal(f"This {what} is damaged: there is no format {stored}.")


def upgrades_from(stored: int) -> list[Upgrade]:
    return [UPGRADES[version] for version in range(stored, FORMAT)]
