"""One fight, from the first initiative to the last death save, sent to the engine as a GM would send it."""

from typing import Literal, NamedTuple

from rules.combat.attacks import Cleave
from rules.combat.declarations import Declare
from rules.combat.encounters import BringEncounter
from rules.combat.foes import Rout
from rules.combat.morale import CheckMorale, can_break
from rules.combat.powers import AnswerPower, UsePower
from rules.combat.rounds import Advance, StartFight
from rules.dice import Chance
from rules.engine import apply, system_of
from rules.health.saves import RollOut, RollSave, is_ticking, owed_saves
from rules.odds.repertoire import guard_against
from rules.odds.tactics import MOST_CAUGHT, MOST_ROUNDS, Tactics, can_act, is_standing
from rules.refusal import Refusal
from rules.state.creature import PARTY, Creature
from rules.state.fight import CleavePrompt, Fight, PowerPrompt
from rules.state.game import Game
from rules.table.command import Command
from rules.table.table import Person, Table

_GM = Person("gm", "GM", gm=True)
# A mortal wound whose save cannot fail would tick for ever.
_MOST_ROUNDS_OF_TENDING = 100


class Result(NamedTuple):
    ending: Literal["won", "drawn", "wiped"]
    rounds: int
    fell: set[str]  # the characters who went down, the dead among them
    died: set[str]


def _is_free(creature: Creature) -> bool:
    return not creature.turn.action and not creature.turn.spell_lost and can_act(creature)


class MockFight:
    """It plays on `game` itself, which holds the party and the encounter."""

    def __init__(self, game: Game, encounter: str, chance: Chance) -> None:
        self.game, self.chance = game, chance
        for command in (BringEncounter(encounter), StartFight()):
            apply(game, _GM, command, chance)
        assert game.fight
        self.fight: Fight = game.fight
        self.tactics = Tactics(Table(game, system_of(game.book), _GM, chance))
        self.characters = [each for each in self.tactics.party if each.is_character]
        self.fell: set[str] = set()

    def do(self, command: Command) -> None:
        apply(self.game, _GM, command, self.chance)
        self.tactics.muster()

    def attempt(self, creature: Creature, command: Command) -> None:
        """The rules have the last word on what the tactics choose. A late refusal costs the action."""
        try:
            self.do(command)
        except Refusal:
            self.tactics.rethink(creature)
        self.follow_up()

    def play(self) -> Result:
        rounds = 1
        self.follow_up()
        while self.fight.round <= MOST_ROUNDS and self.stands(self.tactics.party) and self.stands(self.tactics.foes):
            rounds = self.fight.round
            self.step()
        if not self.stands(self.tactics.party):
            everyone = {each.id for each in self.characters}
            return Result("wiped", rounds, everyone, everyone)
        won = not self.stands(self.tactics.foes)
        self.tend()
        died = {each.id for each in self.characters if each.is_dead or each.condition("petrified")}
        return Result("won" if won else "drawn", rounds, self.fell | died, died)

    def stands(self, side: list[Creature]) -> bool:
        return any(map(is_standing, side))

    def step(self) -> None:
        fight = self.fight
        if fight.phase == "declare":
            for caster in filter(can_act, self.characters):
                if spell := self.tactics.spell_to_declare(caster, fight.round):
                    self.attempt(caster, Declare(caster.id, spell))
        elif fight.phase == "act":
            if PARTY in fight.acting:
                self.take_turns(self.tactics.party, fight.stage)
            self.take_turns([each for each in self.tactics.foes if each.side in fight.acting], None)
        self.note_falls()
        was = fight.round
        self.do(Advance(fight.token))
        self.follow_up()
        self.note_falls()
        if fight.round != was:
            self.tactics.tended.clear()

    def take_turns(self, side: list[Creature], stage: str | None) -> None:
        may_cast = not self.fight.had_declarations
        for creature in side:
            if _is_free(creature):
                for command in self.tactics.choices(creature, self.fight.round, stage, may_cast):
                    self.attempt(creature, command)
                    if not _is_free(creature):
                        break

    def answer(self, prompt: PowerPrompt) -> None:
        """One that only wants its targets goes off. One that wants a ruling on the circumstances does not."""
        owner, power = self.game.creatures[prompt.creature], prompt.power
        wants_targets = power.targets.who == "some" or not power.ask
        reached = self.tactics.reached(owner, power) if wants_targets else []
        most = 1 if power.targets.who == "one" else MOST_CAUGHT if power.targets.shape else None
        self.do(AnswerPower(prompt.token, [each.id for each in reached[:most]], skip=not reached))
        if reached and (guard := guard_against(self.game.book, owner, power)):
            self.roll_saves()
            if wary := [each.id for each in reached if is_standing(each)]:
                self.do(UsePower(owner.id, guard.name, wary, overrule=True))

    def roll_saves(self) -> None:
        while owed := owed_saves(self.game):
            self.do(RollSave(owed[0].token))

    def follow_up(self) -> None:
        """Saves, powers that ask, free attacks and morale, as soon as they are owed."""
        while self.game.prompts:
            prompt = self.game.owed()[0]
            if isinstance(prompt, CleavePrompt):
                target = self.tactics.target(self.game.creatures[prompt.creature])
                try:
                    self.do(Cleave(prompt.token, target.id if target else ""))
                except Refusal:
                    self.game.prompts.pop(prompt.id, None)  # it may have been taken before the refusal
            elif isinstance(prompt, PowerPrompt):
                self.answer(prompt)
            else:
                self.do(RollSave(prompt.token))
            self.note_falls()
        for side, morale in list(self.game.morale.items()):
            if morale.due and (band := self.wavering(side)):
                self.do(CheckMorale(side, morale.token))
                if morale.broken:
                    self.do(Rout(band))

    def wavering(self, side: str) -> list[str]:
        standing = (each for each in self.tactics.foes if each.side == side and is_standing(each))
        return [each.id for each in standing if can_break(self.tactics.system.profile(self.game.book, each))]

    def note_falls(self) -> None:
        self.fell.update(each.id for each in self.characters if each.fall or each.is_helpless)

    def tend(self) -> None:
        """With the foes gone, rounds go on for those in danger, and then poison runs its course."""
        if not any(is_ticking(each) or each.venoms for each in self.characters):
            return
        if left := [each.id for each in self.tactics.foes if each.is_active]:
            self.do(Rout(left))
        self.see_out_danger()
        for character in self.characters:
            if character.venoms and not character.is_dead:
                self.do(RollOut(character.id))
        self.see_out_danger()

    def see_out_danger(self) -> None:
        last = self.fight.round + _MOST_ROUNDS_OF_TENDING
        while self.fight.round < last and any(map(is_ticking, self.characters)):
            self.step()
