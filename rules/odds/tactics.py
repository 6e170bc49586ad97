"""What each side does in a rehearsal. `TACTICS` says the same in words, for the screen."""

from rules.bx.magic.casting import powers_of_spell
from rules.bx.magic.turning import TurnUndead
from rules.bx.tables import spell_named
from rules.combat.actions import Cast, Rescue
from rules.combat.attacks import Attack
from rules.combat.turns import can_fight
from rules.dice import Stream
from rules.engine import system_of
from rules.gear.wares import ware
from rules.health.dying import is_dying
from rules.state.bx import Adventurer, Spell, StatBlock
from rules.state.creature import PARTY, Creature
from rules.state.effects import Damage, Heal, Impose, Kill
from rules.state.game import Game
from rules.table.command import Command
from rules.table.system import Weapon

MOST_ROUNDS = 50
MOST_CAUGHT = 4
_OUT_OF_IT = ("Turned", "Charmed", "Afraid")
_DISABLING = ("Asleep", "Held", "Petrified", *_OUT_OF_IT)

_SHARED = (
    "Everyone starts in reach. Nobody is surprised, moves or uses an item, and the party never runs.",
    "The party gangs up on one foe at a time, each with the weapon in hand while it lasts.",
    "Each foe uses its first attack on a random character who is still standing.",
)
_ENDING = (
    f"The winners tend their fallen. A party with nobody left standing dies. After {MOST_ROUNDS} rounds it is a draw.",
)
TACTICS = {
    "bx": (
        *_SHARED,
        f"Casters use their harmful spells first, the highest first. A blast or a hold catches {MOST_CAUGHT} foes.",
        "Someone who is down gets a healing spell, or if bleeding, one companion's first aid each round.",
        "Clerics try to turn the undead in the first round.",
        "Foes check morale when it is due, and flee if it breaks. The helpless, turned and charmed are out of it.",
        "Powers that the GM rules on, such as a dragon's breath or a monster's spells, are not played.",
        *_ENDING,
    ),
    "three-d6": (*_SHARED, "Spells and manoeuvres are not used.", *_ENDING),
}


def _does(spell: Spell, *kinds: type) -> bool:
    return any(isinstance(effect, kinds) for effect in powers_of_spell(spell)[0].effects)


def is_standing(creature: Creature) -> bool:
    if not creature.conditions:
        return not (creature.fall or creature.fled)
    return not creature.fall and can_act(creature)


def can_act(creature: Creature) -> bool:
    return can_fight(creature) and not creature.is_subdued


class Tactics:
    """For one fight. It only chooses commands: the engine carries them out."""

    def __init__(self, game: Game, whim: Stream) -> None:
        self.game, self.whim, self.system = game, whim, system_of(game.book)
        roster = game.roster()
        self.party = [each for each in roster if each.side == PARTY]
        self.foes = [each for each in roster if each.side != PARTY]
        self.undead = any(isinstance(each.sheet, StatBlock) and "undead" in each.sheet.tags for each in self.foes)
        self._weapons: dict[str, Weapon | None] = {}
        self.tended: set[str] = set()  # this round

    def opponents(self, creature: Creature) -> list[Creature]:
        return [each for each in (self.foes if creature.side == PARTY else self.party) if is_standing(each)]

    def target(self, attacker: Creature) -> Creature | None:
        standing = self.opponents(attacker)
        if not standing:
            return None
        return standing[0 if attacker.side == PARTY else self.whim.face(len(standing)) - 1]

    def spell_to_declare(self, caster: Creature) -> str:
        if not isinstance(caster.sheet, Adventurer) or not caster.sheet.prepared:
            return ""
        ready = [spell_named(self.game.book, each.spell) for each in caster.sheet.prepared if not each.spent]
        useful = [each for each in ready if self._spell_targets(each)]
        return max(useful, key=lambda spell: (_does(spell, Heal), spell.level)).key if useful else ""

    def _spell_targets(self, spell: Spell) -> list[Creature]:
        if _does(spell, Heal):
            return [each for each in self.party if each.fall and not each.is_dead][:1]
        foes, power = [each for each in self.foes if is_standing(each)], powers_of_spell(spell)[0]
        disables = any(isinstance(each, Impose) and each.condition.capitalize() in _DISABLING for each in power.effects)
        if disables or power.targets.hit_dice:
            foes = [each for each in foes if isinstance(each.sheet, StatBlock) and "undead" not in each.sheet.tags]
        elif not _does(spell, Damage, Kill):
            return []
        if power.targets.hit_dice:
            return [each for each in foes if self.system.level(each) <= (power.targets.most_hd or 99)]
        return foes[: MOST_CAUGHT if power.targets.who == "some" and power.save else 1]

    def cast(self, caster: Creature, spell: str) -> Cast | None:
        targets = self._spell_targets(spell_named(self.game.book, spell)) if spell else []
        return Cast(caster.id, spell, [each.id for each in targets]) if targets else None

    def choose(self, creature: Creature, round_number: int, stage: str | None) -> Command | None:
        """`stage` is the phase of the party's turn, where the campaign has phases."""
        if creature.turn.spell:
            return self.cast(creature, creature.turn.spell) if stage in (None, "spells") else None
        if creature.is_character:
            for victim in self.party:
                if victim.fall and victim is not creature and victim.id not in self.tended and self._needs_aid(victim):
                    self.tended.add(victim.id)
                    return Rescue(creature.id, victim.id)
            if self.undead and round_number == 1 and self._turns_undead(creature):
                return TurnUndead(creature.id)
        weapon = self._weapon(creature)
        if weapon and stage in (None, _stage_of(weapon)) and (target := self.target(creature)):
            if weapon.left is not None:
                del self._weapons[creature.id]
            return Attack([creature.id], [target.id], weapon.key)
        return None

    def _needs_aid(self, victim: Creature) -> bool:
        return bool(victim.fall and victim.fall.kind == "bleeding") or is_dying(victim, self.system.level(victim))

    def _turns_undead(self, creature: Creature) -> bool:
        return any(isinstance(each.command, TurnUndead) for each in self.system.deeds(self.game.book, creature, True))

    def _weapon(self, creature: Creature) -> Weapon | None:
        """Remembered until it is one that runs out."""
        if creature.id not in self._weapons:
            weapons = self.system.profile(self.game.book, creature).weapons
            self._weapons[creature.id] = next((each for each in weapons if self._may_use(creature, each)), None)
        return self._weapons[creature.id]

    def _may_use(self, creature: Creature, weapon: Weapon) -> bool:
        book = self.game.book
        kind = ware(book, weapon.ware)
        allowed = not kind or book.on("non-proficiency") or self.system.may_use(book, creature, kind)
        return allowed and weapon.left != 0


def _stage_of(weapon: Weapon) -> str:
    return "slow weapons" if weapon.slow else "missiles" if weapon.missile else "melee"
