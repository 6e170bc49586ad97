"""Names for characters made in a hurry."""

from collections.abc import Collection

from rules.table.table import Table

_NAMES = """
    Aldith Ansel Bertil Bryony Cadoc Cressa Dunstan Edda Emrys Fenna Garrick Gudrun Hamo Hesper Idony Ivo
    Jessamy Jorund Kenna Lambert Linnet Maud Merrick Nesta Odo Orla Pell Perrin Quenna Rafe Rohese Sabra
    Sewell Tamsin Thane Una Ulric Vesna Wat Wenna Yorick Ysolt
""".split()  # noqa: SIM905


def unused_name(t: Table, also_taken: Collection[str] = ()) -> str:
    taken = {creature.name for creature in t.game.creatures.values() if creature.is_character}
    free = [name for name in _NAMES if name not in taken and name not in also_taken] or _NAMES
    return free[t.chance.public.face(len(free)) - 1]
