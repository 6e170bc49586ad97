"""A short random fight around each spell, monster and magic item, beside a twin that differs only in secrets."""

from random import Random

import msgspec
from msgspec.structs import replace

from rules.bx.tables import BASE_SPELLS, stat_blocks
from rules.clock.passing import PassTime
from rules.combat.actions import Cast
from rules.combat.attacks import Attack
from rules.combat.ending import EndFight
from rules.combat.foes import AddMonsters
from rules.combat.item_use import UseItem
from rules.combat.powers import AnswerPower, SetPowers, UsePower, usable_powers
from rules.combat.rounds import Advance, StartFight
from rules.dice import Chance
from rules.effects.choices import use_of
from rules.effects.items import is_unknown, usable
from rules.engine import play
from rules.gear.catalogue import printed
from rules.gear.inventory import Equip
from rules.gear.loot import GiveLoot
from rules.health.saves import EndEffect, RollSave, owed_saves, ticking
from rules.refusal import Refusal
from rules.state import things
from rules.state.creature import PARTY
from rules.state.effects import Damage, Power, Resist
from rules.state.fight import PowerPrompt
from rules.state.items import Item, Truth
from rules.state.roll_under import Hero
from rules.visibility import view_for
from rules.visibility.lines import line_for, may_read
from tests.rules.table import CAT, GM, PEOPLE, Scene
from tests.rules.three_d6_table import ThreeD6Scene

ENTRIES = [
    *(("spell", key) for key in BASE_SPELLS),
    *(("monster", key) for key, monster in stat_blocks().items() if monster.powers),
    *(("item", key) for key in printed()),
]
_MOST_CLICKS_IN_A_ROUND = 15
_CHOICES = {"form": "wolf", "weapon": "fighter/sword", "way": "north", "words": "a key", "place": "home"}
_UNUSED = (
    Power(name="Secret bolt", uses=1, effects=(Damage("9d6"),)),
    Power(name="Secret hide", trigger="always", effects=(Resist(("moonlight",)),)),
)


def _with_other_secrets(game):
    """Every monster has powers that it never uses, and the wand that nobody tries is another."""
    twin = things.draft(game)
    for creature in twin.creatures.values():
        if not creature.is_character:
            creature.sheet = replace(creature.sheet, powers=(*creature.sheet.powers, *_UNUSED))
        for item in creature.pack.items:
            if item.id == "untried" and item.truth and not item.truth.identified:
                item.truth = replace(item.truth, name="Wand of fear", key="wand_of_fear", charges=2)
    return twin


def _seen(outcome):
    lines = [line_for(entry, gm=False) for entry in outcome.entries if may_read(entry.audience, CAT)]
    return msgspec.json.encode([view_for(outcome.game, CAT), lines])


class Bout:
    """Each command is checked as it is played: it can be undone, and if `twinned`, the twin looks the same."""

    def __init__(self, preset, seed):
        if preset == "three-d6":
            s = ThreeD6Scene()
            s._add("mage", Hero(10, 10), 10, is_character=True)._add("fighter", Hero(10, 10), 10, is_character=True)
            s.game.owners["mage"] = CAT.seat
        else:
            s = Scene(preset).set("cleric", level=9).set("mage", level=11)
        s.foe("orc", hp=20).foe("corpse", hp=1)
        for each in s.game.party():
            each.hp, each.max_hp = 40, 50
        truth = Truth("Wand of cold", key="wand_of_cold", charges=5)
        s["mage"].pack.items.append(Item("untried", "Wand", found=True, truth=truth))
        self.game, self.seed = s.hurt("corpse", 30).game, f"{preset} {seed}"
        self.random, self.steps = Random(self.seed), 0

    def do(self, command, by=GM, twinned=False):
        """Whether the rules accepted it."""
        self.steps += 1
        before = self.game
        outcome = self._play(before, command, by)
        if twinned:
            other = self._play(_with_other_secrets(before), command, by)
            if by is CAT or not isinstance(outcome, str):
                first, second = (each if isinstance(each, str) else _seen(each) for each in (outcome, other))
                assert first == second, command
        if isinstance(outcome, str):
            self.refusal = outcome
            return False
        self.game, undone = outcome.game, things.shallow_copy(outcome.game)
        for key, image in things.images(before, outcome.changed).items():
            things.put(undone, key, things.from_image(key, image))
        assert replace(undone, owners=before.owners) == before, command
        assert all(each.hp <= each.max_hp and (each.hp > 0 or each.fall or each.fled) for each in self.game.roster()), (
            command
        )
        return True

    def _play(self, game, command, by):
        try:
            return play(game, by, command, Chance.seeded(f"{self.seed} {self.steps}"), PEOPLE)
        except Refusal as refusal:
            return refusal.message

    def must(self, command):
        assert self.do(command), (command, self.refusal)

    def targets(self, power):
        wanted = [each.id for each in self.game.roster() if each.is_dead == power.targets.wants_dead]
        return self.random.sample(wanted, min(len(wanted), 3 if power.targets.who == "some" else 1))

    def choice(self, power):
        return _CHOICES.get(use_of(self.game.book, power).asks, "")

    def use(self, make):
        """At random targets, until the rules accept some. Gives whether they did."""
        used = any(self.do(replace(make(), overrule=True), twinned=True) for _ in range(8))
        self.settle()
        return used

    def settle(self):
        for _ in range(60):
            asked = [each for each in self.game.owed() if isinstance(each, PowerPrompt)]
            if owed := owed_saves(self.game):
                self.must(RollSave(owed[0].token))
            elif not asked:
                return
            elif not self.do(AnswerPower(asked[0].token, self.targets(asked[0].power)), twinned=True):
                self.must(AnswerPower(asked[0].token, skip=True))
        raise AssertionError("The prompts never end.")

    def cast(self, key):
        return all(
            self.use(lambda power=power: Cast("mage", key, self.targets(power), power.name, self.choice(power)))
            for power in BASE_SPELLS[key].powers or [Power()]
        )

    def meet(self, key):
        self.must(AddMonsters(monster=key, count="1"))
        it = self.game.roster()[-1]
        self.settle()
        used = self.use_powers(it.id)
        self.brawl(it.id)
        return used

    def borrow(self, powers):
        """The 3d6 game has no such entry, but its GM can write the same powers."""
        named = [replace(each, name=f"Power {n}", save="charm" * bool(each.save)) for n, each in enumerate(powers)]
        if self.do(SetPowers("orc", tuple(named))):
            self.settle()
            self.brawl("orc")
            self.use_powers("orc")

    def use_powers(self, user):
        """Each from the same start, as one may take its user off the table."""
        used, start = [], self.game
        for power in usable_powers(start.creatures[user]):
            self.game = start
            used.append(self.use(lambda power=power: UsePower(user, power.name, self.targets(power))))
        return all(used)

    def find(self, key):
        self.must(GiveLoot(printed()[key].name))
        self.game = things.draft(self.game)
        item, user = self.game.stash.items.pop(), "cleric" if "divine" in printed()[key].users else "mage"
        self.game.creatures[user].pack.items.append(item)
        if item.truth:
            item.truth.identified = self.random.random() < 0.5
        self.do(Equip(user, item.id, True, overrule=True))
        ready = self.game
        self.try_unknown(user, item)
        self.game = ready
        used, start = [], self.game
        for power in usable(self.game.book, item) if item in self.game.creatures[user].pack.items else ():
            self.game = start
            fields = {"use": power.name, "choice": self.choice(power)}
            used.append(self.use(lambda p=power, f=fields: UseItem(user, item.id, targets=self.targets(p), **f)))
        self.brawl("orc", user)
        return all(used)

    def try_unknown(self, user, item):
        """Before it is tried, and in whether a try is refused, it could be any other item."""
        if not any(each.id == item.id and is_unknown(each) for each in self.game.creatures[user].pack.items):
            return
        twin = things.draft(self.game)
        for each in twin.creatures[user].pack.items:
            if each.id == item.id:
                each.truth = Truth("Something else", ware=each.ware)
        owner = next(each for each in PEOPLE if each.seat == twin.owners[user])
        assert msgspec.json.encode(view_for(self.game, owner)) == msgspec.json.encode(view_for(twin, owner))
        command = UseItem(user, item.id, targets=["orc"])
        tries = [self._play(game, command, owner) for game in (self.game, twin)]
        assert len({each if isinstance(each, str) else "" for each in tries}) == 1
        if self.do(command, by=owner):
            self.settle()

    def brawl(self, foe, character="fighter"):
        for attacker, target in ((foe, character), (character, foe)):
            self.do(Attack([attacker], [target], overrule=True), twinned=attacker == character)
            self.settle()

    def see_out(self):
        """A round passes, the fight ends, and so does whatever would run out in a day."""
        number = self.game.fight.round
        for _ in range(_MOST_CLICKS_IN_A_ROUND):
            if self.game.fight.round == number:
                self.must(Advance(self.game.fight.token))
        assert self.game.fight.round > number
        self.settle()
        assert view_for(self.game, GM).next_step
        for _ in range(50):
            if down := ticking(self.game):
                self.must(EndEffect(down[0].id))
            self.settle()
        self.must(EndFight(self.game.fight.token))
        self.do(PassTime(self.game.clock.token, "1 day"), twinned=True)


def play_entry(preset, kind, key, seed=0):
    """Gives the reason if one of its uses could never be made."""
    bout = Bout(preset, f"{key} {seed}")
    bout.must(StartFight())
    while bout.game.fight.phase != "act" or PARTY not in bout.game.fight.acting:
        bout.must(Advance(bout.game.fight.token))
    if preset == "three-d6":
        bout.borrow({"spell": BASE_SPELLS, "monster": stat_blocks(), "item": printed()}[kind][key].powers)
        refusal = ""
    else:
        refusal = "" if {"spell": bout.cast, "monster": bout.meet, "item": bout.find}[kind](key) else bout.refusal
    bout.see_out()
    return refusal
