from msgspec import Struct


class Strike(Struct, omit_defaults=True):
    """One blow of an attack, as it was aimed: what it takes to undo it, move it or play it again by itself."""

    attacker: str
    target: str
    weapon: str = ""
    blow: int | None = None  # None stands for each of the weapon's blows
    at_fallen: bool | None = False  # the target was already down when chosen; None if it is chosen just now
    most_swings: int = 0  # cuts a natural 20's chain short
    lines: tuple[int, int] = (0, 0)  # its slice of the command's log entries
    play: str = ""  # in a round that was run, the name of the attack that it belongs to
