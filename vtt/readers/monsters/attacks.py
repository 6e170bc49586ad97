"""Attacks, written with their damage (OSE) or beside it (the other games)."""

import re
from itertools import groupby

from msgspec.structs import replace

from vtt.readers.findings import Attack
from vtt.readers.numbers import DICE, dice
from vtt.readers.text import quoted

MOST_BLOWS = 12
_NONE = re.compile(r"(?:none|nil|no|n/a|0|-*)", re.I)
_MEASURE = r"['\"]|[ -](?:turn|round|minute|day|hour|week|year|level|f(?:ee|oo)?t|yard|target|creature|str|con|in)s?\b"
_BONUS = re.compile(r"\(([+-]\d\d?)(?: to hit)?(?:, ?|(?=\)))")
_BONUS_FIRST = re.compile(r"^([+-]\d\d?), ")
_DAMAGE = re.compile(
    rf"(?<![\w+-])(?<!\+ )(?<!range )(?<!on a )(?<!\bon )({DICE})(?!\w|{_MEASURE})"
    rf"|^(\d{{1,3}})(?!(?!hp\b)\w|[%-]| ?%|{_MEASURE})",
    re.I,
)
_ITEM = re.compile(r"(?:(\d{1,2})(?![\d-]|d\d) ?(?:×|x\b)? ?)?([^()]*)(?:\((.*)\))?(.*)")
_NEXT_DAMAGE = r"/(?!r(?:ou)?n?d|turn)|[,;] ?(?=\d|[^\W\d]+:? \(?\d*d\d)|(?<=\d) (?=\d+d\d)"
_LISTED = re.compile(rf"(?!{DICE})([^()]+?)(?: | ?\()({DICE} ?/ ?{DICE}[^()]*)\)?", re.I)
# A range, or words with a figure after the brackets.
_ASIDE = re.compile(r"\brange:? \d[\d/'-]*|(?<=\)) (?!or |and |[+&] )[^,;/()\d]*\d[^,;/()]*(?=[,;]|$)", re.I)
_ANY_DICE = re.compile(r"(?<![\w-])(?:\d{0,3}d\d{1,3}|\d{1,3}-\d{1,3})", re.I)
_EFFECTS = {
    "poison": r"poison|venom",
    "paralysis": r"paraly",
    "petrification": r"petrif|to stone",
    "energy_drain": r"(?:energy|level)[ _]drain",
    "charm": r"charm",
}


def read_attacks(attacks: str, damage: str) -> tuple[list[Attack], list[str]]:
    """The attacks, and what was doubtful about them."""
    if _NONE.fullmatch(attacks) and _NONE.fullmatch(damage):
        return [], []
    doubts: list[str] = []
    attacks = _BONUS.sub("(", _BONUS_FIRST.sub("", attacks)).replace(" ()", "")
    if damage:
        found = _paired(attacks, damage, doubts)
    elif counted := re.fullmatch(rf"(\d\d?) ?\(((?:{DICE}).*)\)", attacks):
        found = _paired(counted[1], counted[2], doubts)
    elif listed := _LISTED.fullmatch(attacks):
        found = _paired(listed[1], listed[2], doubts)
    elif re.match(r"\d*d\d", attacks):
        found = _paired("", attacks, doubts)
    else:
        found = [_armed(attack, hurt, doubts) for attack, hurt in _named(attacks)]
    if not doubts and (unused := _passed_over(f"{attacks} {damage}", found)):
        doubts.append(f"In {quoted(f'{attacks} {damage}')}, {', '.join(unused)} is not played.")
    if len(found) > MOST_BLOWS or any(not 1 <= each.times <= MOST_BLOWS for each in found):
        doubts.append(f"A monster may have {MOST_BLOWS} kinds of attack, each made 1 to {MOST_BLOWS} times.")
    return [replace(each, times=min(each.times, MOST_BLOWS)) for each in found[:MOST_BLOWS] if each.times], doubts


def attack_bonuses(attacks: str) -> list[int]:
    """As Dolmenwood gives them: bite (+2, 1d6). Or once, before them all."""
    return [int(each) for each in _BONUS.findall(attacks) or _BONUS_FIRST.findall(attacks)]


def _passed_over(text: str, attacks: list[Attack]) -> list[str]:
    """Dice that are neither an attack's damage nor in a rider, which follows a plus and becomes a power."""
    used = " ".join(attack.damage or "" for attack in attacks)
    written = _ANY_DICE.findall(re.sub(r"(?:\+(?! ?\d+\b)|\bplus\b)[^()]*", "", text))
    unused = [each for each in dict.fromkeys(written) if (dice(each) or each) not in used]
    return unused or [found[0].strip() for found in _ASIDE.finditer(text)]


def write_attacks(attacks: list[Attack]) -> list[str]:
    """A line for each routine, as the library takes them."""

    def one(attack: Attack) -> str:
        hurt = " + ".join(filter(None, [attack.damage or "1d6" * attack.by_weapon, *attack.effects]))
        return f"{attack.times} × {attack.name}" + (f" ({hurt.replace('_', ' ')})" if hurt else "")

    return [", ".join(map(one, routine)) for _, routine in groupby(attacks, lambda each: each.routine)]


def _split(text: str, separator: str) -> list[str]:
    """At the separators that stand outside brackets."""
    parts, depth, start = [], 0, 0
    for found in re.finditer(rf"(?P<cut>{separator})|[()]", text, re.I):
        if found["cut"] is None:
            depth = max(0, depth + (1 if found[0] == "(" else -1))
        elif not depth:
            parts.append(text[start : found.start()])
            start = found.end()
    return [part.strip() for part in (*parts, text[start:]) if part.strip()]


def _named(text: str) -> list[tuple[Attack, str]]:
    """Each attack, with what its brackets hold."""
    found = []
    for routine, choice in enumerate(_split(re.sub(r"[\[\]]", "", text), r"\bor\b")):
        for part in _split(choice, r"[,;/&]| and | \+ |(?<=\)) (?=\d|[^\W\d][\w ]{0,30}\(\d)"):
            owner, _, part = part.rpartition(": ") if re.match(r"\w+: \d", part) else ("", "", part)
            times, name, hurt, _ = item.groups() if (item := _ITEM.match(part)) else (None, part, "", "")
            if not hurt and re.match(rf"(?=\d*d\d){DICE}", name):
                name, hurt = "", name
            elif not hurt and (bare := re.fullmatch(rf"([^\d]+?):? ({DICE}.*)", name)):
                name, hurt = bare.groups()
            name = f"{owner} {name}".strip().lower()[:40]
            if int(times or 1) > 1 and "×" not in part:
                name = re.sub(r"(?<!s)s$", "", name.replace("hooves", "hoof"))
            found.append((Attack(name or "attack", int(times or 1), routine=routine), hurt or ""))
    return found


def played_effects(words: str) -> list[str]:
    """Those that the rules play out."""
    return [effect for effect, pattern in _EFFECTS.items() if re.search(pattern, words, re.I)]


def _armed(attack: Attack, hurt: str, doubts: list[str]) -> Attack:
    if attack.name == "attack" and (weapon := re.fullmatch(rf"({DICE}) \(([a-z ]{{3,30}})\)", hurt)):
        attack, hurt = replace(attack, name=weapon[2]), weapon[1] + f" + {weapon[2]}" * bool(played_effects(weapon[2]))
    if re.search(DICE, attack.name):
        doubts.append(f"The attack {quoted(attack.name)} needs its damage in brackets: bite (1d6).")
    found = _DAMAGE.search(hurt)
    damage = dice(found[0]) if found else None
    rest = hurt.replace(found[0], " ", 1) if found else hurt
    if (found and not damage) or (not found and re.search(rf"d\d+\b(?!{_MEASURE})|d\d+[a-z]|\dd\b", hurt, re.I)):
        doubts.append(f"The damage {quoted(hurt)} is not dice, so {attack.name} does none.")
        return attack
    effects = []
    for rider in _split(re.sub(r"(?i)(?:or |by )+weapon(?: type)?(?: ?[+-] ?\d+)?", "", rest), r"\+|\bplus\b|\band\b"):
        words = re.sub(
            rf"^(?:by|as|per) |\b(?:each|all|points?|hp|{re.escape(attack.name)}s?)\b|[(),]", "", rider.lower()
        ).strip(" :")
        if known := played_effects(rider):
            effects += known * (2 if re.search(r"double|2 levels", rider, re.I) else 1)
        elif words and not words.startswith("range "):
            effects.append("_".join(words.split())[:60])
    by_weapon = not damage and bool(re.search(r"weapon|sword|dagger|spear|axe\b|mace|club|bow\b", hurt, re.I))
    if by_weapon or (not hurt and attack.name in ("attack", "weapon")):
        doubts.append(f"No dice are given for damage{f' in {quoted(hurt)}' * bool(hurt)}, so it is 1d6.")
        return replace(attack, by_weapon=True)
    return replace(attack, damage=damage, effects=tuple(effects[:4]))


def _paired(attacks: str, damage: str, doubts: list[str]) -> list[Attack]:
    if varying := re.fullmatch(r"(\d\d?) ?(?:\(\d\d?\)|or \d\d?)", attacks):
        doubts.append(f"The number of attacks, {quoted(attacks)}, varies. It is taken as {varying[1]}.")
        attacks = varying[1]
    if listed := re.fullmatch(r"\d\d?(?: or \d\d?)? ?\((.*)\)", attacks):
        attacks = listed[1] if len(_named(listed[1])) > 1 else attacks.replace("(", " ").replace(")", "")
    attacks = re.sub(r"(?i) \+ swallow[^,;]*", "", attacks)  # it follows from the bite
    if re.match(r"\d+[-/]\d", attacks):
        doubts.append(f"The number of attacks, {quoted(attacks)}, varies. It is taken as 1.")
        attacks = ""
    kinds = [attack for attack, _ in _named(attacks)] or [Attack("attack")]
    shared = re.search(r",? (?:all|each) (?:plus|\+)(.*)", damage, re.I)
    rider = f" +{shared[1]}" if shared else ""
    # Where the attacks are a choice, so is the damage, even in words: "1d4 or by spell".
    either = r"\bor (?!(?:by |as |per )?weapon)(?![^/]*/)|\bor (?=\d|d\d)" if kinds[-1].routine else r"\bor (?=\d|d\d)"
    choices = _split(damage[: shared.start()] if shared else damage, either) or [""]
    if len(choices) > 1 and kinds[-1].routine == 0 and len(kinds) == 1:
        kinds = [replace(kinds[0], routine=routine) for routine in range(len(choices))]
    hurts = [hurt for choice in choices for hurt in _split(choice, _NEXT_DAMAGE)] or [""]
    if len(kinds) == 1 and kinds[0].times == 1 and not attacks:
        kinds = [replace(kinds[0], times=len(hurts))]
    blows = [replace(kind, times=1) for kind in kinds for _ in range(kind.times)]
    if len(hurts) == len(blows) != len(kinds):
        armed = [_armed(blow, hurt + rider, doubts) for blow, hurt in zip(blows, hurts, strict=True)]
        return [replace(blow, times=len(list(alike))) for blow, alike in groupby(armed)]
    if len(hurts) not in (1, len(kinds)):
        doubts.append(f"The attacks {quoted(attacks)} and the damage {quoted(damage)} do not pair up. Check them.")
    found = []
    for place, kind in enumerate(kinds):
        in_order = hurts[min(place, len(hurts) - 1)] if place < len(hurts) or not kind.routine else ""
        found.append(_armed(kind, next((h for h in hurts if kind.name in h.lower()), in_order) + rider, doubts))
    return found
