"""Bringing monsters to the table."""

from functools import cache
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from rules.bx import hit_dice
from rules.bx.checks import BxCommand
from rules.bx.tables import bestiary
from rules.combat.foes import FOES, check_room_for, muster
from rules.dice import parse
from rules.refusal import Refusal
from rules.state.bx import NaturalAttack, StatBlock
from rules.state.creature import Creature
from rules.table.command import Amount, Id, Name, Words
from rules.table.system import Beast, Blow, Weapon
from rules.table.table import Table

ArmourClass = Annotated[int, Meta(ge=-20, le=40)]
MoraleScore = Annotated[int, Meta(ge=2, le=12)]
_MISSILES = ("rock", "boulder", "bow", "thrown", "sling", "spit", "spike", "javelin")
_LABELS = {"ac": "AC", "thac0": "THAC0", "morale": "morale", "xp": "XP", "saves": "saves"}
MOST_HP = 9_999


def describe(routine: tuple[NaturalAttack, ...]) -> str:
    return ", ".join(f"{each.times} × {each.name}" if each.times > 1 else each.name for each in routine)


def routines(monster: StatBlock) -> list[Weapon]:
    return [
        Weapon(
            str(place),
            describe(routine).capitalize(),
            [Blow(each.name, each.damage, effects=each.effects) for each in routine for _ in range(each.times)],
            missile=all(any(word in each.name for word in _MISSILES) for each in routine),
            hint=", ".join(" + ".join(filter(None, (each.damage, *dict.fromkeys(each.effects)))) for each in routine)
            .replace("_", " ")
            .strip(", "),
        )
        for place, routine in enumerate(monster.routines)
    ]


def search_bestiary(words: str) -> dict[str, StatBlock]:
    """By name, tag or "hd 3". Names that start with the words come first."""
    wanted = words.lower().split()
    if wanted[:1] == ["hd"] and len(wanted) == 2:
        return {key: each for key, each in bestiary().items() if wanted[1] in (each.hd, str(hit_dice.level(each.hd)))}
    found = [
        (key, each)
        for key, each in bestiary().items()
        if all(word.removesuffix("s") in f"{each.name.lower()} {' '.join(each.tags)}" for word in wanted)
    ]
    start = " ".join(wanted).removesuffix("s")
    return dict(sorted(found, key=lambda pair: (not pair[1].name.lower().startswith(start), pair[1].name)))


def check_dice(dice: str) -> str:
    """Dice that are stored must be plain: they are rolled later, when nobody can correct them."""
    formula = parse(dice)
    if formula.comparison or formula.label or formula.term.bounds()[1] > MOST_HP:
        raise Refusal(f"“{dice}” should be plain dice, such as 2d6+1.")
    return str(formula)


def bring_on(t: Table, monster: StatBlock, count: str, side: str, hidden: bool, alias: str = "") -> None:
    roll = t.roll(count, secret=True)
    check_room_for(t, roll.total)
    hit_points = [min(MOST_HP, max(1, t.roll(monster.hp, secret=True).total)) for _ in range(roll.total)]
    band = [
        Creature(id=t.token(hidden), name=alias or monster.name, sheet=monster, hp=hp, max_hp=hp) for hp in hit_points
    ]
    working = [] if roll.working.isdigit() else [f"Number {roll}"]
    muster(t, band, side, hidden, [*working, f"HP {monster.hp}: {', '.join(map(str, hit_points))}"])


@cache
def beasts() -> dict[str, Beast]:
    """A monster wanders the dungeon level of its Hit Dice, or deeper for its special powers."""
    return {
        key: Beast(
            each.name, 0 if _keeps_to_itself(each) else hit_dice.level(each.hd) + each.stars // 2, each.appearing
        )
        for key, each in bestiary().items()
    }


def _keeps_to_itself(monster: StatBlock) -> bool:
    return "wilderness" in monster.tags or not monster.move or not monster.routines


def summon(t: Table, monster: str, count: str, side: str, hidden: bool) -> None:
    bring_on(t, bestiary()[monster], count, side, hidden)


class _Muster(BxCommand):
    count: Name = "1"
    side: Name = FOES
    hidden: bool = False
    alias: Words = ""


class AddMonsters(_Muster, kw_only=True):
    """Add monsters from the bestiary, with rolled HP. `count` may be dice; `alias` is the name that players see."""

    monster: Id

    def run(self, t: Table) -> None:
        if self.monster not in bestiary():
            raise Refusal("The bestiary has no such monster.")
        bring_on(t, bestiary()[self.monster], self.count, self.side, self.hidden, self.alias[:60])


class AddFoe(_Muster, kw_only=True):
    """Add a monster from a name, an AC and HP (a number or dice). The rest follows from its Hit Dice."""

    name: Name
    ac: ArmourClass
    hp: Name
    ascending: bool = False
    hd: Words = ""
    damage: Name = "1d6"
    attacks: Annotated[int, Meta(ge=1, le=12)] = 1
    morale: MoraleScore = 7

    def run(self, t: Table) -> None:
        hp = check_dice(self.hp)
        low, high = parse(hp).term.bounds()
        hd = self.hd.replace(" ", "") or str(min(99, max(1, round((low + high) / 9))))
        monster = StatBlock(
            name=self.name,
            ac=19 - self.ac if self.ascending else self.ac,
            hd=hd,
            hp=hp,
            thac0=hit_dice.thac0(hd),
            routines=((NaturalAttack("attack", check_dice(self.damage), self.attacks),),),
            saves=hit_dice.saves(hd),
            morale=self.morale,
            xp=hit_dice.xp(hd),
        )
        bring_on(t, monster, self.count, self.side, self.hidden, self.alias[:60])


class EditStats(BxCommand):
    """Change one monster's figures. `damage` replaces the dice of its first attack."""

    creature: Id
    ac: ArmourClass | None = None
    thac0: ArmourClass | None = None
    ascending: bool = False
    morale: MoraleScore | None = None
    xp: Amount | None = None
    damage: Name | None = None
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
        if self.damage and (dice := check_dice(self.damage)) != first.damage:
            new = replace(new, routines=((replace(first, damage=dice), *rest), *others))
            words.append(f"damage {first.damage or 'none'} → {dice}")
        if words:
            creature.sheet = new
            t.note_edit(creature, ", ".join(words))
