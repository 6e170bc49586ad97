"""The round: declarations, side initiative, each side's turn, and the saves that close it."""

from collections.abc import Callable, Iterable

from rules.combat.readiness import initiative_note, initiative_rank
from rules.effects import triggers
from rules.health.saves import call_ticks, owed_saves, roll_owed_saves
from rules.refusal import Refusal
from rules.state.creature import BYSTANDERS, PARTY, Creature, Turn
from rules.state.fight import CleavePrompt, Fight, Stage
from rules.state.game import Game
from rules.table.command import Command, Id
from rules.table.table import STALE, Table
from rules.table.wording import listed

RULE = "round"
CLOSING = ("turn-saves", "round-saves")
# Each has its say as declarations close.
BEFORE_INITIATIVE: list[Callable[[Table], None]] = []


def visible_sides(game: Game) -> list[str]:
    """Only these roll initiative. A hidden side acts within the GM's visible turns."""
    sides = {creature.side for creature in game.creatures.values() if creature.is_active and not creature.hidden}
    return sorted(sides, key=lambda side: (side != PARTY, side))


def has_foes(game: Game) -> bool:
    return any(side not in (PARTY, BYSTANDERS) for side in visible_sides(game))


def current_fight(t: Table, token: str | None = None) -> Fight:
    fight = t.game.fight
    if not fight:
        raise Refusal("No fight is going on.")
    if token is not None and token != fight.token:
        raise Refusal(STALE)
    t.relied_on.add("fight")
    return fight


def start_rounds(t: Table, surprised: list[str] | None = None) -> None:
    t.rely_on_everyone()
    t.game.clock.owed = 0
    t.game.fight = Fight(token="", began=t.now, surprised=surprised or [])
    _begin_round(t, t.game.fight)


def _begin_round(t: Table, fight: Fight) -> None:
    if fight.round:
        t.game.clock.now += t.book.round_seconds
        fight.surprised = []
    fight.round += 1
    fight.token, fight.order, fight.initiative, fight.turn, fight.stage = t.token(), [], {}, 0, None
    t.say(f"Round {fight.round}", kind="round", rule=RULE)
    for creature in t.game.creatures.values():
        creature.turn = Turn()
        if creature.readied and creature.readied.last_round < fight.round:
            creature.readied = None
    triggers.begin_round(t, first=fight.round == 1)
    sides = [side for side in visible_sides(t.game) if side not in fight.surprised]
    fight.had_declarations = len(sides) > 1
    if fight.had_declarations:
        fight.phase = "declare"
    else:
        fight.order = [sides or [PARTY]]
        _begin_turn(t, fight)


def _roll_initiative(t: Table, fight: Fight) -> None:
    sides = [side for side in visible_sides(t.game) if side not in fight.surprised] or [PARTY]
    thrown: dict[str, list[int]] = {side: [] for side in sides}
    tied = sides
    while tied:
        for side in tied:
            name = f"{side}: initiative" + ", again for the tie" * bool(thrown[side])
            thrown[side].append(t.roll("1d6", own=True, name=name).total)
        t.hand.ask_now()
        rank = {side: initiative_rank(t, side, faces) for side, faces in thrown.items()}
        ranks = list(rank.values())
        tied = [side for side in sides if ranks.count(rank[side]) > 1 and t.book.choice("ties") == "reroll"]
    fight.order = [[side for side in sides if rank[side] == each] for each in sorted(set(ranks), reverse=True)]
    fight.initiative = {side: faces[0] for side, faces in thrown.items()}
    real = " on real dice" if t.hand.real_faces else ""
    working = [f"{side} 1d6 ({', then '.join(map(str, thrown[side]))}){real}" for side in sides]
    order, notes = ", then ".join(map(listed, fight.order)), [initiative_note(t, side) for side in sides]
    t.say(f"Initiative: {order}.", rule=RULE, working=working, secret=list(filter(None, notes)))
    _begin_turn(t, fight)


def stages(t: Table, fight: Fight) -> list[Stage]:
    """The base game's phases, for the party's turn, without those that nobody could use."""
    if t.book.choice("order") != "phases" or PARTY not in fight.acting or visible_sides(t.game) == [PARTY]:
        return []
    party = [each for each in t.game.active() if each.is_character or (each.side == PARTY and not each.hidden)]
    profiles = [t.profile(each) for each in party]
    weapons = [weapon for profile in profiles for weapon in profile.weapons]
    casting = any(each.turn.spell for each in party) if fight.had_declarations else any(p.spells for p in profiles)
    used: dict[Stage, bool] = {
        "move": True,
        "missiles": any(weapon.missile and not weapon.slow for weapon in weapons),
        "spells": casting,
        "melee": True,
        "slow weapons": any(weapon.slow for weapon in weapons),
    }
    return [stage for stage, in_use in used.items() if in_use or stage == fight.stage]


def end_passing_conditions(creatures: Iterable[Creature]) -> None:
    for creature in creatures:
        if creature.conditions:
            creature.conditions = [each for each in creature.conditions if not each.to_next_turn]


def _begin_turn(t: Table, fight: Fight) -> None:
    fight.phase, fight.token, fight.stage = "act", t.token(), None
    end_passing_conditions(each for each in t.game.creatures.values() if each.side in fight.acting)
    fight.stage = next(iter(stages(t, fight)), None)


def _next_turn(t: Table, fight: Fight) -> None:
    for creature in t.game.creatures.values():
        creature.turn.last_blow = False
    standing = set(visible_sides(t.game))
    fight.turn += 1
    while fight.turn < len(fight.order) and standing.isdisjoint(fight.order[fight.turn]):
        fight.turn += 1
    if fight.turn < len(fight.order):
        _begin_turn(t, fight)
    else:
        fight.phase, fight.token = "round-saves", t.token()


def seat_newcomers(t: Table, fight: Fight) -> None:
    """A side that turns up in mid-round acts last, and nobody rolls again."""
    if fight.acting:
        placed = {side for group in fight.order for side in group} | set(fight.surprised)
        fight.order += [[side] for side in visible_sides(t.game) if side not in placed]


def close_when_saved(t: Table, fight: Fight) -> None:
    """Call for the saves that end a turn or a round, and move on once none is owed."""
    while fight.phase in CLOSING:
        if fight.phase == "turn-saves":
            call_ticks(t, [each for each in t.game.active() if each.side in fight.acting], "turn")
        else:
            call_ticks(t, list(t.game.active()), "round")
        if any(prompt.tick for prompt in owed_saves(t.game)):
            return
        t.rely_on_everyone()
        if fight.phase == "turn-saves":
            _next_turn(t, fight)
        else:
            _begin_round(t, fight)


def drop_cleaves(game: Game) -> None:
    game.prompts = {key: prompt for key, prompt in game.prompts.items() if not isinstance(prompt, CleavePrompt)}


class StartFight(Command):
    """Begin round 1."""

    def run(self, t: Table) -> None:
        if t.game.fight:
            raise Refusal("A fight is already going on.")
        start_rounds(t)


class Advance(Command):
    """Move the fight on, rolling any saves still owed. `token` is the fight's."""

    token: Id

    def run(self, t: Table) -> None:
        fight = current_fight(t, self.token)
        t.rely_on_everyone()
        drop_cleaves(t.game)
        # Real faces given in order are for initiative, when that is due.
        roll_owed_saves(t, own=fight.phase != "declare")
        if fight.phase == "declare":
            for declare in BEFORE_INITIATIVE:
                declare(t)
            _roll_initiative(t, fight)
        elif fight.phase == "act":
            fight.token, order = t.token(), stages(t, fight)
            if fight.stage in order[:-1]:
                fight.stage = order[order.index(fight.stage) + 1]
            else:
                fight.phase, fight.stage = "turn-saves", None
        else:
            while fight.phase in CLOSING:
                roll_owed_saves(t)
                close_when_saved(t, fight)
