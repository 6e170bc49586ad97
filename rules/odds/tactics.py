"""What each side does in a rehearsal. `TACTICS` says the same in words, for the screen."""

from collections.abc import Iterator

from rules.bx.magic.turning import TurnUndead
from rules.combat.actions import Rescue
from rules.combat.attacks import Attack
from rules.combat.turns import can_fight
from rules.effects.items import usable
from rules.effects.powers import uses_left
from rules.effects.registry import effects_in
from rules.effects.resistance import is_immune
from rules.effects.targets import can_affect
from rules.gear.enchantments import can_work
from rules.gear.wares import ware
from rules.health.dying import is_dying
from rules.odds.repertoire import Option, Purpose, purpose_of, repertoire
from rules.refusal import Refusal
from rules.state.bx import StatBlock
from rules.state.creature import PARTY, Creature
from rules.state.effects import Damage, Power
from rules.state.roll_under import Hero
from rules.table.command import Command
from rules.table.system import Weapon
from rules.table.table import Table

MOST_ROUNDS = 50
MOST_CAUGHT = 4
_PURPOSES: tuple[Purpose, ...] = ("heal", "harm", "summon", "strengthen")

_SHARED = (
    "Everyone starts awake and in reach. Nobody is surprised or moves, and the party never runs.",
    "The party gangs up on one foe at a time, each with the weapon in hand while it lasts.",
    "Each foe attacks a random character who is still standing.",
    "A foe opens with its breath or other harmful power. After that it is an even chance each round, unless the power "
    "has a chance of its own. Its spells come when its powers are spent.",
    "Characters heal the fallen first. Then they use harmful powers, spells from the highest down, and wands.",
    "In the first round, someone with nothing harmful to use summons help, or uses what strengthens the party.",
    "A character at a third of their hit points drinks a healing potion. Unidentified items are not tried.",
    f"A blast catches {MOST_CAUGHT}, and never an ally. Nothing is wasted on those who are immune to it.",
    "A gaze, a song or a stench reaches every opponent. After meeting a gaze once, they look away.",
    "Regeneration and whatever else needs no choice are played. What hangs on the GM's ruling is not.",
)
_ENDING = (
    f"The winners tend their fallen. A party with nobody left standing dies. After {MOST_ROUNDS} rounds it is a draw.",
)
TACTICS = {
    "bx": (
        *_SHARED,
        "Someone who is bleeding gets one companion's first aid each round. Spell scrolls are not read.",
        "Clerics try to turn the undead in the first round.",
        "Foes check morale when it is due, and flee if it breaks. The helpless, turned and charmed are out of it.",
        *_ENDING,
    ),
    "three-d6": (*_SHARED, "A manoeuvre with a harmful effect is tried on half of a hero's attacks.", *_ENDING),
}


def is_standing(creature: Creature) -> bool:
    if not creature.conditions:
        return not (creature.fall or creature.fled)
    return not creature.fall and can_act(creature)


def can_act(creature: Creature) -> bool:
    return can_fight(creature) and not creature.is_subdued


class Tactics:
    """For one fight. It only chooses commands: the engine carries them out."""

    def __init__(self, t: Table) -> None:
        """`t` is only asked, and never played on."""
        self.t, self.game, self.whim, self.system = t, t.game, t.chance.secret, t.system
        self._present: set[str] = set()
        self.muster()
        self.undead = any(isinstance(each.sheet, StatBlock) and "undead" in each.sheet.tags for each in self.foes)
        self._weapons: dict[str, Weapon | None] = {}
        self._options: dict[str, list[Option]] = {}
        self._opened: set[str] = set()  # the monsters that have used something harmful
        self.tended: set[str] = set()  # this round

    def muster(self) -> None:
        """Creatures are summoned, split and vanish as the fight goes on."""
        if self._present != self.game.creatures.keys():
            roster, self._present = self.game.roster(), set(self.game.creatures)
            self.party = [each for each in roster if each.side == PARTY]
            self.foes = [each for each in roster if each.side != PARTY]

    def opponents(self, creature: Creature) -> list[Creature]:
        return [each for each in (self.foes if creature.side == PARTY else self.party) if is_standing(each)]

    def target(self, attacker: Creature) -> Creature | None:
        standing = self.opponents(attacker)
        if not standing:
            return None
        return standing[0 if attacker.side == PARTY else self.whim.face(len(standing)) - 1]

    def reached(self, user: Creature, power: Power) -> list[Creature]:
        """The opponents that it could do anything to. Monsters pick among them at random."""
        book = self.game.book
        effects = list(effects_in(book, power))
        types = [each.type for each in effects if isinstance(each, Damage)]
        only_damage = bool(types) and len(types) == len(effects)
        found = [
            each
            for each in self.opponents(user)
            if can_affect(self.t, power, each)
            and not (only_damage and all(is_immune(book, each, {kind, *power.tags}) for kind in types))
        ]
        first = self.whim.face(len(found)) - 1 if user.side != PARTY and found[1:] else 0
        return found[first:] + found[:first]

    def _targets(self, user: Creature, option: Option, round_number: int) -> list[Creature]:
        power, targets = option.power, option.power.targets
        if option.purpose == "harm":
            found = self.reached(user, power) if user.can("attack") else []
            many = targets.who == "some" and (power.save or targets.shape or option.source == "power")
            if targets.hit_dice or many:
                return found if targets.hit_dice else found[:MOST_CAUGHT]
            return [each for each in found if each.can("be_seen")][:1]
        allies = self.party if user.side == PARTY else self.foes
        if option.purpose == "heal":
            down = [each for each in allies if each.fall and each.is_active and each.id not in self.tended]
            low = user.hp * 3 <= user.max_hp and (option.source == "potion" or not user.is_character)
            return (down[:1] if targets.who != "self" or option.source == "potion" else []) or [user] * low
        if round_number > 1:
            return []
        wide = option.purpose == "strengthen" and targets.who == "some" and option.source != "potion"
        return [each for each in (allies if wide else [user]) if is_standing(each) and can_affect(self.t, power, each)]

    def _is_ready(self, user: Creature, option: Option) -> bool:
        book, used = self.game.book, user.used
        if option.source == "spell":
            if isinstance(user.sheet, StatBlock):
                return option.key in user.sheet.spells and user.can("cast")
            try:
                self.system.check_spell(self.t, user, option.key)
            except Refusal:
                return False
            return user.can("cast")
        if option.source != "power":
            item = next((each for each in user.pack.items if each.id == option.key), None)
            if not item or not usable(book, item) or not can_work(self.t, user, item):
                return False
            used = item.used
        return uses_left(book, self.t.now, option.power, used) != 0

    def _useful(self, user: Creature, round_number: int) -> Iterator[tuple[Option, list[Creature]]]:
        if user.id not in self._options:
            found = repertoire(self.game.book, user)
            self._options[user.id] = sorted(found, key=lambda option: _PURPOSES.index(option.purpose))
        for option in list(self._options[user.id]):
            if targets := self._targets(user, option, round_number):
                if self._is_ready(user, option):
                    yield option, targets
                elif option.source != "power" and user.can("cast"):
                    self._options[user.id].remove(option)

    def spell_to_declare(self, caster: Creature, round_number: int) -> str:
        best = next((option for option, _ in self._useful(caster, round_number) if not option.power.free), None)
        return best.key if best and best.source == "spell" else ""

    def _is_minded(self, monster: Creature, option: Option, even_chance: bool) -> bool:
        if option.power.chance < 100:
            return self.whim.face(100) <= option.power.chance
        if option.purpose == "harm" and option.power.free and not option.power.uses:
            # With no cost and no limit, only circumstances that the GM rules on can hold it back.
            return False
        return option.purpose != "harm" or monster.id not in self._opened or even_chance or not self._weapon(monster)

    def _magic(self, user: Creature, round_number: int, may_cast: bool) -> Iterator[Command]:
        even_chance, summoned = user.id in self._opened and self.whim.face(2) == 1, user.summoned
        for option, targets in self._useful(user, round_number):
            if user.is_character:
                declared = option.source == "spell" and option.key == user.turn.spell
                wanted = declared if user.turn.spell else (option.source != "spell" or may_cast)
            else:
                wanted = self._is_minded(user, option, even_chance)
            if not wanted or (option.purpose == "summon" and summoned):
                continue
            summoned |= option.purpose == "summon"
            if option.purpose == "heal":
                self.tended.add(targets[0].id)
            elif option.purpose == "harm" and not user.is_character:
                self._opened.add(user.id)
            yield option.command(user, targets)

    def choices(self, creature: Creature, round_number: int, stage: str | None, may_cast: bool) -> Iterator[Command]:
        """The best first, to be tried until one takes its action. `stage` is the phase of the party's turn, if any."""
        if creature.turn.spell:
            yield from self._magic(creature, round_number, may_cast) if stage in (None, "spells") else ()
            return
        for victim in self.party if creature.is_character else ():
            if victim.fall and victim is not creature and victim.id not in self.tended and self._needs_aid(victim):
                yield from self._cures(creature, round_number, may_cast)
                self.tended.add(victim.id)
                yield Rescue(creature.id, victim.id)
        if self.undead and round_number == 1 and creature.is_character and self._turns_undead(creature):
            yield TurnUndead(creature.id)
        if self._options.get(creature.id, True):
            yield from self._magic(creature, round_number, may_cast)
        weapon = self._weapon(creature) if creature.can("attack") else None
        if weapon and stage in (None, weapon.stage) and (target := self.target(creature)):
            if weapon.left is not None:
                self.rethink(creature)
            yield Attack([creature.id], [target.id], self._manoeuvre(creature) or weapon.key)

    def _cures(self, healer: Creature, round_number: int, may_cast: bool) -> Iterator[Command]:
        for option, targets in self._useful(healer, round_number):
            if option.purpose == "heal" and targets[0].fall and (may_cast or option.source != "spell"):
                self.tended.add(targets[0].id)
                yield option.command(healer, targets)

    def _manoeuvre(self, creature: Creature) -> str:
        for knack in creature.sheet.knacks if isinstance(creature.sheet, Hero) else ():
            harms = any(purpose_of(self.game.book, power) == "harm" for power in knack.powers)
            if knack.kind == "manoeuvre" and harms and self.whim.face(2) == 1:
                return knack.id
        return ""

    def rethink(self, creature: Creature) -> None:
        """Its weapon may have run out or rusted."""
        self._weapons.pop(creature.id, None)

    def _needs_aid(self, victim: Creature) -> bool:
        return bool(victim.fall and victim.fall.kind == "bleeding") or is_dying(victim, self.system.level(victim))

    def _turns_undead(self, creature: Creature) -> bool:
        return any(isinstance(each.command, TurnUndead) for each in self.system.deeds(self.game.book, creature, True))

    def _weapon(self, creature: Creature) -> Weapon | None:
        """Remembered until it is one that runs out, and not while a condition may be hampering it."""
        if creature.id in self._weapons and not creature.conditions:
            return self._weapons[creature.id]
        weapons = self.system.weapons(self.game.book, creature)
        weapon = next((each for each in weapons if self._may_use(creature, each)), None)
        if not creature.conditions:
            self._weapons[creature.id] = weapon
        return weapon

    def _may_use(self, creature: Creature, weapon: Weapon) -> bool:
        book = self.game.book
        kind = ware(book, weapon.ware)
        allowed = not kind or book.on("non-proficiency") or self.system.may_use(book, creature, kind)
        return allowed and weapon.left != 0
