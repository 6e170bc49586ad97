"""The version of what is stored inside rows."""

from rules.refusal import Refusal

FORMAT = 1


def check_format(stored: int) -> None:
    if stored > FORMAT:
        raise Refusal("This campaign was saved by a newer Rushlight. Upgrade to open it.")
