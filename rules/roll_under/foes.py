"""The 3d6 game's foes."""

from functools import cache

from msgspec.structs import replace

from rules.combat.foes import Muster, bring_on
from rules.dice.notation import plain_dice
from rules.figures import load
from rules.refusal import Refusal
from rules.roll_under.creation import Score, Small
from rules.roll_under.numbers import RollUnderCommand
from rules.state.roll_under import Foe
from rules.table.command import Id, Name
from rules.table.system import Beast
from rules.table.table import Table


@cache
def bestiary() -> dict[str, Foe]:
    return load("roll_under/foes.toml", dict[str, Foe])


@cache
def beasts() -> dict[str, Beast]:
    return {
        key: Beast(
            each.name,
            each.depth,
            each.appearing,
            f"Body {each.body}, Mind {each.mind}, skill {each.skill} · defence {each.defence} · {each.hp} HP · "
            f"{each.attack} {each.damage}. {each.notes}",
        )
        for key, each in bestiary().items()
    }


def summon(t: Table, monster: str, count: str, side: str, hidden: bool, alias: str = "") -> None:
    foe = bestiary()[monster]
    bring_on(t, foe, alias or foe.name, foe.hp, count, side, hidden)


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
