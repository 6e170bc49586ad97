"""The GM's own B/X monsters."""

import re
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from rules.bx.characters.checks import BxCommand
from rules.bx.monsters import hit_dice
from rules.bx.monsters.adding import ArmourClass, MoraleScore
from rules.bx.monsters.lairs import lair_dice
from rules.bx.monsters.particulars import ALIGNMENTS, read_alignments
from rules.bx.monsters.treasure import check_treasure, read_treasure
from rules.bx.monsters.written_powers import (
    WrittenAttack,
    following_renames,
    from_attacks,
    harmed_only_by,
    with_harmed_only_by,
    with_nature,
)
from rules.combat.bestiary import bestiary_entry_named
from rules.dice import parse
from rules.dice.notation import plain_dice
from rules.prep.monsters import OwnMonster
from rules.refusal import Refusal
from rules.state.bx import Alignment, NaturalAttack, Saves, StatBlock
from rules.state.roll_under import Foe
from rules.table.command import Amount, Id, Name, Words
from rules.table.table import Table

MOST_ROUTINES, MOST_BLOWS, MOST_POWERS = 12, 24, 30
_ATTACK = re.compile(r"(?:(\d{1,2}) ?[x×]? )?([^()]+?)(?: ?\((.*)\))?")
_BETWEEN_ATTACKS = re.compile(r",(?![^()]*\))")
_BEFORE_EFFECT = re.compile(r"\+(?! ?\d+(?:d\d+)? ?(?:$|[-+]))")


def vetted(sheet: StatBlock | Foe) -> StatBlock:
    if not isinstance(sheet, StatBlock):
        raise Refusal("That monster belongs to another game than this campaign's.")
    hit_dice.split(sheet.hd)
    blows = [sum(each.times for each in routine) for routine in sheet.routines]
    if len(blows) > MOST_ROUTINES or not all(1 <= each <= MOST_BLOWS for each in blows):
        raise Refusal(f"A monster has up to {MOST_ROUTINES} ways to attack, each of 1 to {MOST_BLOWS} blows.")
    routines = tuple(
        tuple(replace(each, damage=each.damage and plain_dice(each.damage)) for each in routine)
        for routine in sheet.routines
    )
    return replace(sheet, routines=routines)


def following_hit_dice(sheet: StatBlock) -> set[str]:
    """The figures that are just what its Hit Dice give. Its form leaves them empty, so that they go on following."""
    given = {
        "hp": plain_dice(hit_dice.hit_points(sheet.hd)),
        "thac0": hit_dice.thac0(sheet.hd),
        "xp": hit_dice.xp(sheet.hd, sheet.stars),
        "saves": hit_dice.saves(sheet.hd),
    }
    return {name for name, figure in given.items() if getattr(sheet, name) == figure}


def written_attacks(sheet: StatBlock) -> str:
    """A line for each way to attack: "2 × claw (1d3), bite (1d8)"."""
    return "\n".join(", ".join(map(_written, routine)) for routine in sheet.routines)


def _written(attack: NaturalAttack) -> str:
    return f"{attack.times} × " * (attack.times > 1) + attack.name + f" ({attack.damage})" * bool(attack.damage)


def _attack(text: str) -> WrittenAttack:
    found = _ATTACK.fullmatch(" ".join(text.split()))
    if not found or (found[3] is None and re.search(r"\dd\d|\bd\d", text)):
        raise Refusal(f"Write “{text.strip()[:40]}” with its damage in brackets, such as 2 × claw (1d4 + poison).")
    damage, *parts = (part.strip() for part in _BEFORE_EFFECT.split(found[3] or ""))
    if not re.match(r"\(|d?\d", damage):
        damage, parts = "", [damage, *parts]
    if damage and parse(damage).label:
        raise Refusal(f"Put + between the dice and the effect in “{damage[:40]}”.")
    words = [part.lower().replace("_", " ") for part in parts if part]
    return WrittenAttack(NaturalAttack(found[2][:60], damage and plain_dice(damage), int(found[1] or 1)), words)


class SaveMonster(OwnMonster, kw_only=True):
    """Add a monster to the library, or replace `entry`. Figures left out follow from its Hit Dice.

    `attacks` has a line for each way to attack, such as "2 × claw (1d3), bite (1d8 + poison)".
    It has `powers`, or else those of the monster that it is `like`. The words after an attack's damage add to them.
    """

    game = BxCommand.game
    like: Id = ""
    ac: ArmourClass | None = None
    ascending: bool = False
    hd: Name = "1"
    hp: Words = ""
    attacks: Annotated[str, Meta(max_length=2_000)] = ""
    thac0: ArmourClass | None = None
    move: Annotated[int, Meta(ge=0, le=999)] = 120
    saves: Words | list[int] = ""
    morale: MoraleScore | None = None
    xp: Amount | None = None
    treasure: Words = ""
    lair: Words | None = None
    alignment: Words | None = None  # such as "chaotic", "lawful or neutral" or "any"
    keep_description: bool = True  # the bestiary's, for a copy
    tags: Words = ""
    harmed_only_by: Words | None = None

    def run(self, t: Table) -> None:
        model = self.entry or self.like
        old = vetted(bestiary_entry_named(t, model).sheet) if model else StatBlock(name=self.name)
        hd, stars = self.hd.replace(" ", "").replace("½", "1/2").rstrip("*"), self.hd.count("*")
        ac, thac0 = (19 - n if self.ascending and n is not None else n for n in (self.ac, self.thac0))
        tags, unchanged = _words(self.tags.lower()), self.attacks == written_attacks(old)
        powers = old.powers if self.powers is None else self.powers
        routines, powers = (old.routines, powers) if unchanged else from_attacks(self._routines(), powers)
        powers = following_renames(powers, old.routines, routines)
        check_treasure(treasure := read_treasure(self.treasure))
        # Left as it was, it must not undo a change to the same thing among the powers.
        if self.harmed_only_by is not None and _words(self.harmed_only_by.lower()) != (*harmed_only_by(old.powers),):
            powers = with_harmed_only_by(powers, _words(self.harmed_only_by.lower()))
        if len(powers := with_nature(powers, tags, old.tags)) > MOST_POWERS:
            raise Refusal(f"A monster has up to {MOST_POWERS} powers.")
        sheet = replace(
            old,
            name=self.name,
            ac=ac,
            hd=hd,
            stars=stars,
            hp=self.hp or hit_dice.hit_points(hd),
            thac0=hit_dice.thac0(hd) if thac0 is None else thac0,
            routines=routines,
            move=self.move,
            saves=_saves(self.saves) if self.saves else hit_dice.saves(hd),
            morale=self.morale,
            xp=hit_dice.xp(hd, stars) if self.xp is None else self.xp,
            treasure=treasure,
            lair=old.lair if self.lair is None else lair_dice(self.lair),
            alignments=old.alignments if self.alignment is None else _alignments(self.alignment),
            key=old.key if self.keep_description else "",
            tags=tags,
            powers=powers,
        )
        self.save(t, sheet)

    def _routines(self) -> tuple[tuple[WrittenAttack, ...], ...]:
        lines = filter(str.strip, self.attacks.splitlines())
        return tuple(tuple(map(_attack, filter(str.strip, _BETWEEN_ATTACKS.split(line)))) for line in lines)


def _alignments(text: str) -> tuple[Alignment, ...]:
    if not (found := read_alignments(text)) and text:
        raise Refusal(f"An alignment is {', '.join(ALIGNMENTS)} or any.")
    return found


def _saves(given: str | list[int]) -> Saves:
    scores = [int(each) for each in re.findall(r"\d+", given)] if isinstance(given, str) else given
    if len(scores) != 5 or not all(1 <= each <= 30 for each in scores):
        raise Refusal("Give five saves from 1 to 30, such as D12 W13 P14 B15 S16.")
    death, wands, paralysis, breath, spells = scores
    return death, wands, paralysis, breath, spells


def _words(text: str) -> tuple[str, ...]:
    return tuple(text.replace(",", " ").split())
