"""Bringing monsters to the table."""

from functools import cache, lru_cache
from itertools import count
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from rules.bx.characters.checks import BxCommand
from rules.bx.monsters import hit_dice
from rules.bx.tables import stat_blocks
from rules.combat.bestiary import own_bestiary
from rules.combat.foes import Muster, bring_on
from rules.dice import parse
from rules.dice.notation import plain_dice
from rules.effects.lasting import matches
from rules.refusal import Refusal
from rules.state.bx import Alignment, NaturalAttack, StatBlock
from rules.state.library import Library
from rules.table.command import Amount, Id, Name, Words
from rules.table.system import BestiaryEntry, Blow, Weapon
from rules.table.table import Table

ArmourClass = Annotated[int, Meta(ge=-20, le=40)]
MoraleScore = Annotated[int, Meta(ge=2, le=12)]
_MISSILES = ("rock", "boulder", "bow", "thrown", "sling", "spit", "spike", "javelin")
_LABELS = {"ac": "AC", "thac0": "THAC0", "morale": "morale", "xp": "XP", "saves": "saves"}


def describe(routine: tuple[NaturalAttack, ...]) -> str:
    return ", ".join(f"{each.times} × {each.name}" if each.times > 1 else each.name for each in routine)


def _hint(monster: StatBlock, attack: NaturalAttack) -> str:
    carried = (
        power.name.lower()
        for power in monster.powers
        if power.trigger == "hit" and power.targets.who != "self"
        if not power.attacks or matches(power.attacks, set(attack.name.split()))
    )
    return " + ".join(filter(None, (attack.damage, *carried)))


def routines(monster: StatBlock) -> list[Weapon]:
    return list(_routines(monster))


@lru_cache(maxsize=1_024)
def _routines(monster: StatBlock) -> list[Weapon]:
    taken = {power.weapon for power in monster.powers}
    keys = (key for key in map(str, count()) if key not in taken)
    return [
        Weapon(
            key,
            describe(routine).capitalize(),
            [Blow(each.name, each.damage) for each in routine for _ in range(each.times)],
            missile=all(any(word in each.name for word in _MISSILES) for each in routine),
            hint=", ".join(_hint(monster, each) for each in routine).strip(", "),
        )
        for routine, key in zip(monster.routines, keys, strict=False)
    ]


def bestiary(library: Library) -> dict[str, BestiaryEntry]:
    return _printed() | own_bestiary(library, StatBlock, _bestiary_entry)


@cache
def _printed() -> dict[str, BestiaryEntry]:
    return {key: _bestiary_entry(each) for key, each in stat_blocks().items()}


def _bestiary_entry(monster: StatBlock) -> BestiaryEntry:
    """A monster wanders the dungeon level of its Hit Dice, or deeper for its special powers."""
    level = hit_dice.level(monster.hd)
    depth = 0 if _keeps_to_itself(monster) else level + monster.stars // 2
    tags = (*monster.tags, *monster.alignments, f"hd{monster.hd}", f"hd{level}")
    return BestiaryEntry(monster.name, depth, monster.appearing, _summary(monster), monster, tags)


def _keeps_to_itself(monster: StatBlock) -> bool:
    return "wilderness" in monster.tags or not monster.move or not (monster.routines or _used_powers(monster))


def _used_powers(monster: StatBlock) -> list[str]:
    return [
        power.name.lower()
        for power in monster.powers
        if power.trigger == "use" and power.targets.who in ("one", "some")
    ]


def _summary(monster: StatBlock) -> str:
    blows = (f"{each.name.lower()} ({each.hint})" if each.hint else each.name for each in routines(monster))
    attacks = " or ".join((*blows, *_used_powers(monster)))
    ac = "always hit" if monster.ac is None else f"AC {monster.ac} [{19 - monster.ac}]"
    return f"HD {monster.hd}{'*' * monster.stars} · {ac} · {attacks or 'no attack'} · {monster.xp:,} XP"


class AddFoe(Muster, kw_only=True):
    """Add a monster from a name, an AC and HP (a number or dice). The rest follows from its Hit Dice."""

    game = BxCommand.game
    name: Name
    ac: ArmourClass
    hp: Name
    ascending: bool = False
    hd: Words = ""
    damage: Name = "1d6"
    attacks: Annotated[int, Meta(ge=1, le=12)] = 1
    morale: MoraleScore = 7

    def run(self, t: Table) -> None:
        hp = plain_dice(self.hp)
        low, high = parse(hp).term.bounds()
        hd = self.hd.replace(" ", "") or str(min(99, max(1, round((low + high) / 9))))
        monster = StatBlock(
            name=self.name,
            ac=19 - self.ac if self.ascending else self.ac,
            hd=hd,
            hp=hp,
            thac0=hit_dice.thac0(hd),
            routines=((NaturalAttack("attack", plain_dice(self.damage), self.attacks),),),
            saves=hit_dice.saves(hd),
            morale=self.morale,
            xp=hit_dice.xp(hd),
        )
        bring_on(t, monster, self.alias[:60] or self.name, hp, self.count, self.side, self.hidden)


class EditStats(BxCommand):
    """Change one monster's figures. `damage` replaces the dice of its first attack."""

    creature: Id
    ac: ArmourClass | None = None
    thac0: ArmourClass | None = None
    ascending: bool = False
    morale: MoraleScore | None = None
    xp: Amount | None = None
    damage: Name | None = None
    alignment: Alignment | None = None
    saves: Annotated[list[Annotated[int, Meta(ge=1, le=30)]], Meta(min_length=5, max_length=5)] | None = None

    def run(self, t: Table) -> None:
        creature = t.creature(self.creature)
        old = creature.sheet
        if not isinstance(old, StatBlock):
            raise Refusal(f"{creature.title} has a character sheet, not a stat block.")
        ac, thac0 = (19 - n if self.ascending and n is not None else n for n in (self.ac, self.thac0))
        figures = {"ac": ac, "thac0": thac0, "morale": self.morale, "xp": self.xp}
        changes = {
            name: n for name, n in {**figures, "saves": self.saves and tuple(self.saves)}.items() if n is not None
        }
        changes = {name: value for name, value in changes.items() if value != getattr(old, name)}
        words = [f"{_LABELS[name]} {getattr(old, name)} → {value}" for name, value in changes.items()]
        new = replace(old, **changes)
        (first, *rest), *others = old.routines or ((NaturalAttack("attack"),),)
        if self.damage and (dice := plain_dice(self.damage)) != first.damage:
            new = replace(new, routines=((replace(first, damage=dice), *rest), *others))
            words.append(f"damage {first.damage or 'none'} → {dice}")
        if self.alignment and (self.alignment,) != old.alignments:
            new = replace(new, alignments=(self.alignment,))
            words.append(f"alignment {self.alignment}")
        if words:
            creature.sheet = new
            t.note_edit(creature, ", ".join(words))
