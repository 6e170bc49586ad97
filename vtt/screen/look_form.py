"""The GM's form for how the monsters of one name look."""

from msgspec import Struct

from rules.looks.appearance import Looks, look_key, look_named
from rules.looks.names import ICONS
from rules.prep.looks import LARGEST
from rules.state.library import Monster
from rules.state.looks import Look
from rules.visibility.rows import Row


class LookForm(Struct):
    id: str
    address: str
    about: dict[str, str]  # the command's field that names its subject
    given: Look
    shown: Look
    emblems: list[tuple[str, str]]
    sizes: list[tuple[int, str]]


def look_form_of(looks: Looks, subject: Row | Monster) -> LookForm:
    if isinstance(subject, Row):
        name, address, about = subject.seeming, f"portrait/{subject.id}", {"creature": subject.id}
    else:
        name, address, about = subject.name, f"monster-picture/{subject.id}", {"entry": subject.id}
    given, usual = looks.get(look_key(name), Look(name)), look_named({}, name)
    return LookForm(
        id=subject.id,
        address=address,
        about=about,
        given=given,
        shown=look_named(looks, name),
        emblems=[("", f"By its name: {usual.emblem}"), *((key, key.capitalize()) for key in ICONS)],
        sizes=[(0, f"By its name: {usual.size}×{usual.size}"), *((n, f"{n}×{n}") for n in range(1, LARGEST + 1))],
    )
