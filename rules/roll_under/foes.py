"""The 3d6 game's foes."""

from functools import cache
from textwrap import shorten

from msgspec.structs import replace

from rules.combat.bestiary import bestiary_entry_named, own_bestiary
from rules.combat.foes import Muster, bring_on
from rules.data_files import load
from rules.dice.notation import plain_dice
from rules.prep.monsters import OwnMonster
from rules.refusal import Refusal
from rules.roll_under.creation import Score, Small
from rules.roll_under.numbers import RollUnderCommand
from rules.state.bx import StatBlock
from rules.state.library import Library
from rules.state.roll_under import Foe
from rules.table.command import Id, Name
from rules.table.system import BestiaryEntry
from rules.table.table import Table


@cache
def printed_foes() -> dict[str, Foe]:
    return load("roll_under/foes.toml", dict[str, Foe])


def bestiary(library: Library) -> dict[str, BestiaryEntry]:
    return _printed() | own_bestiary(library, Foe, _bestiary_entry)


@cache
def _printed() -> dict[str, BestiaryEntry]:
    return {key: _bestiary_entry(each) for key, each in printed_foes().items()}


def _bestiary_entry(foe: Foe) -> BestiaryEntry:
    summary = (
        f"Body {foe.body}, Mind {foe.mind}, skill {foe.skill} · defence {foe.defence} · {foe.hp} HP · "
        f"{foe.attack} {foe.damage}. {shorten(foe.notes, 120, placeholder='…')}"
    )
    return BestiaryEntry(foe.name, foe.depth, foe.appearing, summary, foe)


def vetted(sheet: StatBlock | Foe) -> Foe:
    if not isinstance(sheet, Foe):
        raise Refusal("That is a B/X monster, and this campaign plays the 3d6 game.")
    return replace(sheet, damage=plain_dice(sheet.damage))


class SaveFoe(OwnMonster, kw_only=True):
    """Add a foe to the library, or replace `entry`. Its HP are its Body unless given."""

    game = RollUnderCommand.game
    body: Score = 10
    mind: Score = 10
    skill: Small = 0
    defence: Small = 0
    hp: Name | None = None
    attack: Name = "attack"
    damage: Name = "1d6"
    missile: bool = False

    def run(self, t: Table) -> None:
        given = ("name", "body", "mind", "skill", "defence", "attack", "damage", "missile")
        kept = bestiary_entry_named(t, self.entry).sheet.powers if self.entry else ()
        foe = Foe(hp=self.hp or str(self.body), **{name: getattr(self, name) for name in given})
        self.save(t, replace(foe, powers=kept if self.powers is None else self.powers))


class QuickFoe(Muster, kw_only=True):
    """Add a foe from a name and a few numbers. Its HP are its Body unless given."""

    game = RollUnderCommand.game
    name: Name
    body: Score = 10
    mind: Score = 10
    skill: Small = 0
    defence: Small = 0
    hp: Name | None = None
    damage: Name = "1d6"

    def run(self, t: Table) -> None:
        hp, damage = plain_dice(self.hp or str(self.body)), plain_dice(self.damage)
        foe = Foe(
            name=self.name, body=self.body, mind=self.mind, skill=self.skill, defence=self.defence, hp=hp, damage=damage
        )
        bring_on(t, foe, self.alias[:60] or foe.name, hp, self.count, self.side, self.hidden)


class EditFoeScores(RollUnderCommand):
    """Change one foe's numbers."""

    creature: Id
    body: Score | None = None
    mind: Score | None = None
    skill: Small | None = None
    defence: Small | None = None
    damage: Name | None = None

    def run(self, t: Table) -> None:
        creature = t.creature(self.creature)
        old = creature.sheet
        if not isinstance(old, Foe):
            raise Refusal(f"{creature.title} has a character sheet.")
        given = {name: getattr(self, name) for name in ("body", "mind", "skill", "defence")}
        given["damage"] = self.damage and plain_dice(self.damage)
        if changes := {name: new for name, new in given.items() if new not in (None, getattr(old, name))}:
            creature.sheet = replace(old, **changes)
            t.note_edit(creature, ", ".join(f"{name} {getattr(old, name)} → {new}" for name, new in changes.items()))
