"""Running from a fight: who is faster, what is dropped, and whether the pursuers catch up."""

from typing import Annotated, Literal

from msgspec import Meta

from rules.combat.ending import FLED, EndFight, overcome, seen_foes
from rules.combat.foes import take_off_the_table
from rules.combat.rounds import current_fight
from rules.effects.catalogue import new_condition
from rules.effects.triggers import FOLLOW_UPS
from rules.gear.loads import bearers, is_hauling, unborne
from rules.gear.packs import add_coins, take
from rules.haul.caches import contents, excess_at, hide_away, lift, take_out
from rules.haul.sharing import share_out
from rules.health.conditions import impose
from rules.health.saves import owed_saves, ticking
from rules.refusal import Refusal
from rules.state.clock import TURN
from rules.state.creature import BYSTANDERS, Creature
from rules.state.game import Game
from rules.state.haul import Chase
from rules.state.items import Pack
from rules.table.command import Command, Id
from rules.table.system import System
from rules.table.table import STALE, Table
from rules.table.wording import counted

RULE = "pursuit"
RUN, MOST_ROUNDS, HANDFUL, CHANCE = 3, 30, 20, 3
Bait = Literal["load", "coins", "food", "oil"]
_MINDLESS = {"construct", "skeleton", "zombie"}
# The 3d6 game knows a foe only by the words of its name.
_BEASTS = {"animal", "insect", "slime", "plant", "adder", "bear", "boar", "hound", "moth", "rat", "spider", "wolf"}
_WARES = {"food": ("ration", "iron_ration"), "oil": ("oil",)}


def pursuers(game: Game) -> list[Creature]:
    beaten = overcome(game)
    return [each for each in seen_foes(game) if each not in beaten and each.side != BYSTANDERS]


def running_pace(game: Game, system: System, *, unladen: bool = False) -> int:
    """Feet in a round, before it is trebled. Carrying those who cannot move halves it."""
    moving = [each for each in bearers(game, system) if each.sets_pace]
    for bearer in moving if unladen else ():
        bearer.hauls = 0
    speeds = [each.speed for each in moving if each.speed]
    return min(speeds, default=0) // (1 if len(speeds) == len(moving) else 2)


def dead_weight(game: Game, system: System) -> int:
    """What must go from the stash for it to slow the party no longer."""
    quickest = (each.steps[0].speed for each in bearers(game, system) if each.sets_pace and each.steps)
    return excess_at(game, system, min(quickest, default=0))


def _paces(t: Table) -> tuple[int, int]:
    t.rely_on_everyone()
    return running_pace(t.game, t.system) * RUN, max(t.profile(each).speed for each in pursuers(t.game)) * RUN


def _wants(t: Table) -> str:
    """The fastest of them leads the rest."""
    kinds = t.system.kinds(t.book, max(pursuers(t.game), key=lambda each: t.profile(each).speed))
    return "" if kinds & _MINDLESS else "food" if kinds & _BEASTS else "treasure"


def _escape(t: Table, text: str, secret: list[str]) -> None:
    game, fight = t.game, current_fight(t)
    game.chase = None
    t.say(text, rule=RULE, secret=secret, story=True)
    if loose := unborne(game):
        pack = lift(t, loose)
        t.say(f"Left behind, with nobody to carry it: {contents(pack)}.", rule=RULE, working=[hide_away(t, pack).name])
    if not (ticking(game) or owed_saves(game)):
        EndFight(fight.token, field_held=False).run(t)
        return
    # Rounds must go on for the fallen, so only the pursuers leave.
    take_off_the_table(t, pursuers(game), beaten=False)
    for task in FLED:
        task(t)


def _outruns(t: Table) -> bool:
    ours, theirs = _paces(t)
    if ours > theirs:
        _escape(t, f"The party runs {ours} ft a round, and gets away.", [f"They run {theirs} ft"])
    return ours > theirs


class Flee(Command):
    """The party runs from the fight. It gets away if it is faster. If not, it is chased, with a `lead` in feet."""

    token: Id
    lead: Annotated[int, Meta(ge=1, le=9_999)] | None = None

    def check_allowed(self, t: Table) -> None:
        current_fight(t, self.token)
        if t.game.chase:
            raise Refusal("The party is already running.", rule=RULE)
        if not pursuers(t.game):
            raise Refusal("Nobody is left to run from.", rule=RULE)
        t.require(t.book.on("pursuit"), RULE, "Pursuit is not played in this campaign.")
        t.require(running_pace(t.game, t.system), RULE, "Nobody can run.")

    def run(self, t: Table) -> None:
        if _outruns(t):
            return
        ours, theirs = _paces(t)
        t.game.chase = chase = Chase(t.token(), self.lead or ours)
        secret = [f"They run {theirs} ft, and are {chase.gap} ft behind"]
        t.say(f"The party flees at {ours} ft a round, and is pursued.", rule=RULE, secret=secret, story=True)


class _InChase(Command):
    token: Id

    def chase(self, t: Table) -> Chase:
        if not t.game.chase or t.game.chase.token != self.token:
            raise Refusal(STALE)
        return t.game.chase

    def check_allowed(self, t: Table) -> None:
        self.chase(t)


class RunOn(_InChase):
    """Play `rounds` of the chase, or fewer if it ends. `token` is the chase's."""

    rounds: Annotated[int, Meta(ge=1, le=MOST_ROUNDS)] = 1

    def run(self, t: Table) -> None:
        chase, (ours, theirs) = self.chase(t), _paces(t)
        if _outruns(t):
            return
        last = min(MOST_ROUNDS, chase.round + self.rounds)
        while chase.round < last and chase.gap > 0:
            chase.round, chase.gap = chase.round + 1, chase.gap + ours - theirs
        chase.token, chase.tried, after = t.token(), [], f"After {counted(chase.round, 'round')} of running"
        secret = [f"{ours} ft against {theirs} ft, with {max(0, chase.gap)} ft between them"]
        if chase.gap <= 0:
            t.game.chase = None
            t.say(f"{after}, the party is caught. The fight goes on.", rule=RULE, secret=secret, story=True)
        elif chase.round == MOST_ROUNDS:
            _escape(t, f"{after}, the pursuers give up.", secret)
            exhausted = new_condition(t.book, "exhausted")
            exhausted.until = t.now + 3 * TURN
            for character in t.game.party():
                impose(t, character, exhausted, RULE)
        else:
            t.say(f"{after}, the pursuers are {'gaining' if theirs > ours else 'no nearer'}.", rule=RULE, secret=secret)


class DropBait(_InChase):
    """Drop something in a chase: the "load" that slows the party, a handful of "coins", "food", or burning "oil"."""

    for_players = True
    bait: Bait

    @property
    def lure(self) -> str:
        return "treasure" if self.bait in ("load", "coins") else self.bait

    def source(self, t: Table) -> Pack:
        """The stash, or else the pack of one of the sender's own characters."""
        own = (each.pack for each in t.game.party() if t.actor.controls(t.game, each))
        for pack in (t.game.stash, *own):
            if pack.coins if self.bait == "coins" else any(map(pack.find, _WARES[self.bait])):
                return pack
        raise Refusal(f"You have no {self.bait} to drop.", rule=RULE)

    def check_allowed(self, t: Table) -> None:
        chase = self.chase(t)
        if self.bait != "load":
            self.source(t)
            t.require(self.lure not in chase.tried, RULE, "That has been tried this round.")
        elif not dead_weight(t.game, t.system):
            raise Refusal("The stash is not what slows the party.", rule=RULE)

    def dropped(self, t: Table) -> Pack:
        if self.bait == "load":
            return lift(t, dead_weight(t.game, t.system))
        pack = self.source(t)
        if self.bait != "coins":
            return Pack([take(t, pack, next(filter(None, map(pack.find, _WARES[self.bait]))))])
        coin = min(pack.coins, key=lambda each: t.system.coins[each])
        handful = {coin: min(HANDFUL, pack.coins[coin])}
        if pack is t.game.stash:
            return take_out(t, handful, [])
        add_coins(pack, {coin: -handful[coin]})
        return Pack(coins=handful)

    def run(self, t: Table) -> None:
        chase, pack = self.chase(t), self.dropped(t)
        t.say(f"{'Set alight behind the party' if self.bait == 'oil' else 'Dropped'}: {contents(pack)}.", rule=RULE)
        if is_hauling(t.book):
            share_out(t)
        roll, tempts = t.roll("1d6", secret=True), self.lure in ("oil", _wants(t))
        is_new = self.lure not in chase.tried or t.overrule
        stops = tempts and is_new and roll.total <= CHANCE
        secret = [f"{roll}, against {CHANCE} in 6" if tempts and is_new else "It does not tempt them"]
        chase.tried.append(self.lure)
        if self.bait == "load":
            hide_away(t, pack, lost=stops)
        if stops:
            _escape(t, f"The pursuers stop {'at the flames' if self.bait == 'oil' else 'for it'}.", secret)
        elif not _outruns(t):
            t.say("The pursuers come on.", rule=RULE, secret=secret)


class EndChase(_InChase):
    """The party turns to fight, or has `escaped`, as when the pursuers lose sight of it."""

    escaped: bool = False

    def run(self, t: Table) -> None:
        if self.escaped:
            _escape(t, "The party shakes off its pursuers.", [])
        else:
            t.game.chase = None
            t.say("The party turns to fight.", rule=RULE, story=True)


def _end_with_the_fight(t: Table) -> None:
    if t.game.chase and not (t.game.fight and pursuers(t.game)):
        t.game.chase = None


FOLLOW_UPS.append(_end_with_the_fight)
