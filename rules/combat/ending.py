"""The one card that ends a fight."""

from collections.abc import Callable

from rules.clock.passing import pass_time
from rules.combat.ammunition import recover
from rules.combat.first_aid import bind_wounds, lacks_carer, why_no_first_aid
from rules.combat.foes import take_off_the_table
from rules.combat.rounds import current_fight, drop_cleaves, end_passing_conditions
from rules.gear.loot import find_loot
from rules.health.saves import owed_saves, ticking
from rules.log import GM_ONLY
from rules.refusal import Refusal
from rules.state.clock import TURN
from rules.state.creature import PARTY, Creature, Turn
from rules.state.effects import Rise
from rules.state.fight import Fight
from rules.state.game import Award, Game
from rules.table.command import Amount, Command, Id, Ids, Prose
from rules.table.table import STALE, Table
from rules.table.wording import counted, listed

# What later layers do when a party has the field and time to spare.
UNHURRIED: list[Callable[[Table], None]] = []
# And when it gives up the field.
FLED: list[Callable[[Table], None]] = []
# And the lines of loot that they find on fallen foes.
SPOILS: list[Callable[[Table, list[Creature]], str]] = []


def seen_foes(game: Game) -> list[Creature]:
    return [each for each in game.roster() if each.side != PARTY and not each.hidden]


def overcome(game: Game) -> list[Creature]:
    return [each for each in seen_foes(game) if not each.is_active or each.fall or each.is_subdued]


def _will_rise(foe: Creature) -> bool:
    return any(isinstance(effect, Rise) for condition in foe.conditions for effect in condition.effects)


def participants(game: Game) -> list[Creature]:
    return [each for each in game.roster() if each.is_character and each.is_present]


def awaits_ending(game: Game) -> bool:
    """Foes who were killed or driven off before any round began still have XP and loot to give."""
    return bool(game.fight) or any(not each.is_active for each in seen_foes(game))


def _rounds_fought(fight: Fight) -> int:
    """Running a round leaves the next at its declarations, and that one has not been fought."""
    return fight.round - (fight.phase == "declare" and fight.round > 1)


def turns_spent(game: Game) -> int:
    """One turn in all, or more whole turns if the rounds outlast it."""
    if not game.fight:
        return 1
    return -(-(game.clock.now - game.fight.began + game.book.round_seconds) // TURN)


def pool_xp(t: Table, reason: str, xp: int, earners: list[Creature], *, story: bool = False) -> None:
    order = max((award.order for award in t.game.awards.values()), default=0) + 1
    t.game.awards[t.token(secret=True)] = Award(reason, xp, tuple(each.id for each in earners), order, story)
    names = listed(each.title for each in earners)
    t.say(f"{xp:,} XP waits for {names}.", rule="xp-at-camp", to=GM_ONLY)


class EndFight(Command):
    """End the fight. What is left out takes its default: first aid and XP for all, XP for what was overcome.

    `token` is the fight's or, where foes were beaten before any round began, the clock's.
    """

    token: Id
    field_held: bool = True
    thrown_lost: bool = False
    first_aid: Ids | None = None
    earners: Ids | None = None
    xp: Amount | None = None
    coins: dict[str, Amount] = {}
    loot: Prose = ""  # an item a line
    search_fallen: bool = False  # roll what they carried, into the stash
    keep_foes: bool = False
    hurried: bool = False
    outside_help: bool = False  # someone else gives the care that none of the party can

    def check_allowed(self, t: Table) -> None:
        game = t.game
        if game.fight or not awaits_ending(game):
            current_fight(t, self.token)
        elif self.token != game.clock.token:
            raise Refusal(STALE)
        if down := ticking(game):
            raise Refusal(f"Rounds go on while {down[0].title} is in danger.", rule="falling")
        if owed_saves(game):
            raise Refusal("A save is still owed. Roll it first.", rule="saves")

    def run(self, t: Table) -> None:
        game = t.game
        t.rely_on_everyone()
        turns, began = turns_spent(game), game.fight.began if game.fight else t.now
        when = f"after {counted(_rounds_fought(game.fight), 'round')}" if game.fight else "before it began"
        how = "The party holds the field" if self.field_held else "The party gives up the field"
        text = f"The fight ends {when}. {how}."
        t.say(text, kind="round", rule="time", working=[f"It took {counted(turns, 'turn')} in all"], story=True)
        self.tend(t)
        self.reward(t)
        if rising := listed(each.title for each in seen_foes(game) if _will_rise(each)):
            t.say(f"For you to rule on: {rising} would have got up again.", rule="powers", to=GM_ONLY)
        self.clear_the_field(t)
        for creature in game.creatures.values():
            creature.turn, creature.readied = Turn(), None
        end_passing_conditions(game.creatures.values())
        drop_cleaves(game)
        game.fight, game.morale = None, {}
        for task in FLED if not self.field_held else [] if self.hurried else UNHURRIED:
            task(t)
        pass_time(t, began + turns * TURN - t.now)

    def clear_the_field(self, t: Table) -> None:
        leaving = [foe for foe in seen_foes(t.game) if not (self.keep_foes and foe.is_active)]
        take_off_the_table(t, leaving, beaten=self.field_held)

    def tend(self, t: Table) -> None:
        helped = self.outside_help or not lacks_carer(t.game)
        for character in participants(t.game):
            recover(t, character, field_held=self.field_held, thrown_lost=self.thrown_lost)
            wanted = self.first_aid is None or character.id in self.first_aid
            if (
                helped
                and wanted
                and not why_no_first_aid(t.book, character, t.system.level(character), t.game.clock.day)
            ):
                bind_wounds(t, character)

    def reward(self, t: Table) -> None:
        beaten = overcome(t.game)
        xp = sum(t.profile(each).xp for each in beaten) if self.xp is None else self.xp
        earners = [each for each in participants(t.game) if self.earners is None or each.id in self.earners]
        if xp and earners:
            pool_xp(t, listed(dict.fromkeys(each.name for each in seen_foes(t.game))) or "A fight", xp, earners)
        fallen = [each for each in beaten if self.search_fallen and self.field_held and not each.fled]
        loot = "\n".join([self.loot, *(spoils(t, fallen) for spoils in SPOILS)]).strip()
        find_loot(t, loot, self.coins, regardless=True)
