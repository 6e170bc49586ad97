"""The powers that a monster's attacks and notes name."""

import re
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from msgspec.structs import replace

from rules.bx.monsters.written_powers import (
    NEEDS_NO_ROLL,
    WrittenAttack,
    from_attacks,
    harmed_only_by,
    with_harmed_only_by,
    with_nature,
)
from rules.bx.tables.monster_powers import common_powers
from rules.state.bx import NaturalAttack
from rules.state.effects import Damage, Power, Ruling
from vtt.readers.findings import Attack
from vtt.readers.monsters import defences
from vtt.readers.monsters.passages import Passage, passages
from vtt.readers.monsters.power_figures import in_figures
from vtt.readers.monsters.power_signs import SIGNS, Sign

MOST_POWERS = 30
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth".split()  # noqa: SIM905
_PER_DIE = re.compile(r"\b1d(\d\d?) (?:damage )?(?:per|for each) (?:hd|hit di\w+)", re.I)
_EXTRA_DAMAGE = re.compile(r"([1-9]d[1-9]\d?) (fire|heat|cold|lightning|acid)(?: damage)?")
_NO_POWER = re.compile(r"(?:for|due to|from) strength|per")
_UNDEAD = re.compile(r"^(?:\w+ )?undead$|(?:like|as with) all undead|(?:is|are) undead")


class Reading(NamedTuple):
    attacks: list[Attack]  # those that are rolled for, with no more than their damage
    powers: list[Power]
    undead: bool


def read_powers(attacks: Sequence[Attack], printed: str, notes: str, level: int, known: Sequence[Power]) -> Reading:
    """`printed` is the attacks as they were written. The `known` powers of a namesake take the text's figures."""
    attacks, powers = _told_apart(attacks), list(known)
    printed, notes = (_PER_DIE.sub(rf"{level}d\1", each) for each in (printed, notes))
    found = [Passage(*map(in_figures, each)) for each in passages(notes)]
    whole = ". ".join(each.whole for each in found)
    asides = re.split(r"(?<=[)\]])[,;]? |[/,;](?![^()]*\))(?! ?r)", in_figures(printed.lower()))
    found = [Passage(*map(defences.without_defences, each)) for each in found]
    for sign in SIGNS:
        attacks = _take(sign, attacks, found, asides, powers)
    undead = any(_UNDEAD.search(each.title) or _UNDEAD.search(each.text) for each in found)
    attacks, powers = _with_the_rest(attacks, [_on_attacks_it_has(each, attacks) for each in powers])
    powers = [_with_text(each, found) for each in powers if not (known and each.name in ("Magic", "Spell"))]
    if (means := defences.harmed_only_by(whole)) and set(means) != set(harmed_only_by(powers)):
        powers = list(with_harmed_only_by(tuple(powers), means))
    powers = list(with_nature(tuple(powers), ["undead"] * undead))
    return Reading(attacks, [*powers, *defences.resistances(whole, powers)][:MOST_POWERS], undead)


def _told_apart(attacks: Sequence[Attack]) -> list[Attack]:
    """A power finds its attack by name, and some games give attacks none."""
    nameless = [each for each in attacks if each.name == "attack"]
    if len({each.effects for each in nameless}) < 2:
        return list(attacks)
    places = iter(_ORDINALS)
    return [replace(each, name=f"{next(places)} attack") if each in nameless else each for each in attacks]


def _says(sign: Sign, words: str) -> bool:
    return bool(re.search(sign.title, words)) and not re.search(sign.unless, words)


def _tells_of(sign: Sign, passage: Passage, attacks: Sequence[Attack]) -> bool:
    if re.search(sign.unless, passage.whole) and not (sign.rides and sign.key == passage.title):
        return False
    is_an_attacks = any(passage.title == each.name for each in attacks)
    named = passage.whole if passage.title and (is_an_attacks or sign.by_text_too) else passage.title
    return bool(re.search(sign.title, named) or re.search(sign.prose, passage.text))


def _riders(attack: Attack) -> list[str]:
    return [each.replace("_", " ") for each in attack.effects]


def _is_itself(sign: Sign, attack: Attack) -> bool:
    """An attack that is the power, and is not rolled for."""
    if sign.key == "gaze":
        return attack.name == "gaze" and "petrification" in attack.effects
    if sign.key == "charm":
        return attack.name in NEEDS_NO_ROLL and any("charm" in each for each in attack.effects)
    return sign.key in ("breath", "hug") and bool(re.search(sign.title, attack.name))


def _take(
    sign: Sign, attacks: list[Attack], found: list[Passage], asides: list[str], powers: list[Power]
) -> list[Attack]:
    """Add the power if there is a sign of it, and give back the attacks without their words for it."""
    itself = [each for each in attacks if _is_itself(sign, each)]
    rolled = [each for each in attacks if each not in itself and each.name not in NEEDS_NO_ROLL]
    carriers = [each for each in rolled if any(_says(sign, words) for words in _riders(each))]
    told = [f"{each.whole} {each.sequel}" for each in found if _tells_of(sign, each, attacks)]
    if not (itself or carriers or told):
        return attacks
    own = [f"{each.name} {each.damage or ''} {' '.join(_riders(each))}" for each in itself]
    text = ". ".join([*(each for each in asides if _says(sign, each)), *own, *told])
    common = common_powers()[sign.key]
    place = next((place for place, each in enumerate(powers) if sign.word in each.name.lower()), None)
    power = sign.fitted(common if place is None else powers[place], text)
    if place is not None:
        powers[place] = _on(power, carriers, rolled) if carriers and not _finds(power, rolled) else power
    else:
        powers += [_attached(sign, power, carriers, rolled, told), *(common_powers()[each] for each in sign.brings)]
    return [
        replace(each, effects=tuple(w for w in each.effects if not _says(sign, w.replace("_", " "))))
        if each in carriers
        else each
        for each in attacks
        if each not in itself
    ]


def _finds(power: Power, attacks: Sequence[Attack]) -> bool:
    return any(set(name.split()) <= set(each.name.split()) for name in power.attacks for each in attacks)


def _on(power: Power, carriers: Sequence[Attack], rolled: Sequence[Attack]) -> Power:
    if power.trigger != "hit":
        return power
    names = tuple(dict.fromkeys(each.name for each in carriers))
    return replace(power, attacks=names if set(names) != {each.name for each in rolled} else ())


def _attached(sign: Sign, power: Power, carriers: list[Attack], rolled: list[Attack], told: list[str]) -> Power:
    """To the attacks that carry it, or else those that its text names, or else the likeliest."""
    if carriers:
        return _on(replace(power, trigger="hit") if power.trigger == "use" else power, carriers, rolled)
    if _finds(power, rolled):
        return power
    text = " ".join(told)
    named = [each for each in rolled if re.search(rf"\b{re.escape(each.name.split()[-1])}", text)]
    guessed = next(filter(None, ([each for each in rolled if word in each.name] for word in sign.rides)), rolled)
    return _on(power, named or guessed, rolled)


def _on_attacks_it_has(power: Power, attacks: Sequence[Attack]) -> Power:
    """A namesake's "bite" may be just an "attack" here."""
    return replace(power, attacks=()) if power.trigger == "hit" and not _finds(power, attacks) else power


def _unread(attack: Attack) -> list[str]:
    return [each for each in _riders(attack) if not (_EXTRA_DAMAGE.fullmatch(each) or _NO_POWER.fullmatch(each))]


def _with_text(power: Power, found: list[Passage]) -> Power:
    """A ruling that has no words takes those of the paragraph of that name."""
    name = power.name.lower()
    text = next((each.text for each in found if each.title == name), name)[:400].capitalize()
    return replace(power, effects=tuple(Ruling(text=text) if each == Ruling() else each for each in power.effects))


def _with_the_rest(attacks: list[Attack], powers: list[Power]) -> tuple[list[Attack], list[Power]]:
    """Words that no sign matched become rulings for the GM, as they do when they are typed in the library."""
    for attack in attacks:
        for extra in filter(None, map(_EXTRA_DAMAGE.fullmatch, _riders(attack))):
            name, hurt = extra[2].capitalize(), Damage(extra[1], extra[2].replace("heat", "fire"))
            if not any(each.name == name and (not each.attacks or attack.name in each.attacks) for each in powers):
                powers.append(Power(name=name, trigger="hit", attacks=(attack.name,), effects=(hurt,)))
    written = [
        [WrittenAttack(NaturalAttack(each.name, each.damage or ""), _unread(each)) for each in routine]
        for _, routine in groupby(attacks, lambda each: each.routine)
    ]
    rolled = [replace(each, effects=()) for each in attacks if each.name not in NEEDS_NO_ROLL]
    return rolled, list(from_attacks(written, powers)[1])
