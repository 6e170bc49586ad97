"""Attacking: who may, with what, at whom. Each game rolls the blow itself."""

from collections.abc import Callable, Iterable, Sequence
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from rules.combat.ammunition import spend_shot
from rules.combat.foes import reveal
from rules.combat.powers import attack_with, power_as_weapon
from rules.combat.rounds import current_fight
from rules.combat.turns import check_able, check_action, check_can, spend_action
from rules.effects.triggers import after_attack
from rules.gear.arms import draw, let_go
from rules.gear.curses import check_may_part, holds_fast, take_hold
from rules.gear.wares import ware
from rules.health.conditions import end_on
from rules.log import EVERYONE, GM_ONLY
from rules.refusal import Refusal
from rules.state.book import Book
from rules.state.creature import Aim, Creature, Readied
from rules.state.fight import CleavePrompt
from rules.state.game import Game
from rules.table.command import Command, Id, Ids, Name
from rules.table.strikes import Strike
from rules.table.system import Weapon
from rules.table.table import STALE, Table

Situation = Annotated[dict[Id, Annotated[int, Meta(ge=-9_999, le=9_999)]], Meta(max_length=30)]
# Each tells what it can of an attack's circumstances, by the keys of chips.
MEASURES: list[Callable[[Table, Creature, Creature], dict[str, int]]] = []
# Each refuses a shot or a spell at a target that cannot be seen.
SIGHT_CHECKS: list[Callable[[Table, Creature, Creature], None]] = []
# Each says whether it has turned a blow aside before it is rolled, and if so writes the line.
INTERCEPTS: list[Callable[[Table, Creature, Creature, Weapon], bool]] = []


def check_sight(t: Table, attacker: Creature, targets: Iterable[Creature]) -> None:
    for target in targets:
        for check in SIGHT_CHECKS:
            check(t, attacker, target)


def is_last_resort(book: Book, weapon: Weapon) -> bool:
    """A dagger or a crossbow, which even the mortally wounded can use."""
    kind = ware(book, weapon.ware)
    return kind is not None and "last_resort" in kind.qualities


def weapon_of(t: Table, attacker: Creature, key: str) -> Weapon:
    weapons = t.weapons(attacker)
    if power := power_as_weapon(attacker, key or attacker.aim.weapon or "0" * (not weapons)):
        return Weapon(power.weapon, power.name, [])
    if not weapons:
        raise Refusal(f"{attacker.title} has no attack.")
    chosen = next((each for each in weapons if each.key == (key or attacker.aim.weapon)), None)
    if key and not chosen:
        raise Refusal(f"{attacker.title} has no such weapon.")
    return chosen or weapons[0]


def _circumstances(t: Table, situation: dict[str, int], weapon: Weapon) -> dict[str, int]:
    chips = {chip.key: chip for chip in t.system.chips(t.book)} if situation else {}
    kept = {}
    for key, value in situation.items():
        chip = chips.get(key)
        if not chip:
            raise Refusal(f"This campaign's attacks have no “{key}”.")
        if not (value in chip.choices if chip.choices else 0 <= value <= (chip.most or 1)):
            raise Refusal(f"{value} does not fit “{chip.label}”.")
        if value and chip.missile in (None, weapon.missile):
            kept[key] = value
    return kept


def _measured(t: Table, attacker: Creature, target: Creature) -> dict[str, int]:
    found = {key: value for measure in MEASURES for key, value in measure(t, attacker, target).items()}
    chips = (chip for chip in t.system.chips(t.book) if chip.key in found) if found else ()
    return {chip.key: min(found[chip.key], chip.most or max(chip.choices)) for chip in chips}


def _is_down(creature: Creature) -> bool:
    return creature.hp <= 0 or creature.is_dead


def why_not(game: Game, strike: Strike) -> str:
    """What, if anything, has become of a blow's target since it was chosen."""
    target = game.creatures.get(strike.target)
    if not target:
        return "There is no such creature here."
    if not target.is_active:
        return f"{target.title} is no longer in the fight."
    return f"{target.title} is down." if _is_down(target) and strike.at_fallen is False else ""


def title_blows(t: Table, attackers: Sequence[str]) -> dict[str, str]:
    """What to call each attacker's dice. Hidden monsters have no numbers yet to tell them apart."""
    titles, seen = {}, dict[str, int]()
    for attacker in filter(None, map(t.game.creatures.get, dict.fromkeys(attackers))):
        title = attacker.title
        seen[title] = place = seen.get(title, 0) + 1
        titles[attacker.id] = title + f" ({place})" * (place > 1)
    return titles


def _take_up(t: Table, attacker: Creature, title: str, weapon: Weapon, blow: int) -> None:
    """The dice that follow are this blow's."""
    names = [each.name for each in weapon.blows]
    number = f" {names[: blow + 1].count(names[blow])}" * (names.count(names[blow]) > 1)
    t.hand.roller, t.hand.title = f"{attacker.id}/{blow}", title + f", {names[blow]}{number}" * (len(names) > 1)


def _expect_dice(t: Table, attacker: Creature, title: str, weapon: Weapon, blows: Sequence[int]) -> None:
    """Every die is asked for before any is rolled, since a question about damage would tell of a hit."""
    for blow in blows:
        _take_up(t, attacker, title, weapon, blow)
        t.system.expect_dice(t, attacker, weapon.blows[blow])
    t.hand.roller = t.hand.title = ""


def _land(t: Table, strike: Strike, title: str, weapon: Weapon, situation: dict[str, int]) -> None:
    attacker, blow, first = t.creature(strike.attacker), strike.blow or 0, len(t.entries)
    _take_up(t, attacker, title, weapon, blow)
    if not why_not(t.game, strike):
        t.strikes.append(strike)
        target = t.creature(strike.target)
        if not any(intercept(t, attacker, target, weapon) for intercept in INTERCEPTS):
            t.system.strike(t, attacker, target, weapon, blow, situation)
        strike.lines, t.entries[first].attacker = (first, len(t.entries)), attacker.id
    _note_spare_dice(t, attacker)


def _note_spare_dice(t: Table, attacker: Creature) -> None:
    """On the line of the blow that they belong to or, if that was never struck, the last one that was."""
    if (spare := t.hand.not_needed()) and t.strikes:
        line, own = t.entries[t.strikes[-1].lines[0]], t.hand.roller.endswith(f"/{t.strikes[-1].blow}")
        whose = "" if own and line.attacker == attacker.id else f" by {t.hand.title}"
        notes = line.working if attacker.is_character and line.attacker == attacker.id else line.secret
        notes.append(f"Real dice not needed{whose}: {', '.join(spare)}")
    t.hand.roller = t.hand.title = ""


def _check_can_strike(t: Table, attacker: Creature, weapon: Weapon) -> None:
    if attacker.fall and attacker.fall.kind == "mortal" and not attacker.turn.last_blow:
        check_able(t, attacker, even_if_down=True)
        t.require(is_last_resort(t.book, weapon), "mortal-wound", "Only a dagger or a crossbow will do now.")
    else:
        check_able(t, attacker)
    check_can(t, attacker, "attack")
    t.require(weapon.left != 0, "ammunition", f"{attacker.title} has nothing left to shoot.")
    t.require(not attacker.turn.defensive, "defensive", f"{attacker.title} is fighting defensively.")
    t.require(attacker.turn.leaving != "retreat", "combat-movement", "There is no attacking in a retreat.")
    if not weapon.missile or weapon.spends == weapon.ware:
        check_may_part(t, attacker, let_go(t.book, attacker, weapon))
    t.system.check_attacker(t, attacker, weapon)


def _for_next_time(t: Table, situation: dict[str, int]) -> dict[str, int]:
    spent = {chip.key for chip in t.system.chips(t.book) if chip.once} if situation else ()
    return {key: value for key, value in situation.items() if key not in spent}


class Attack(Command):
    """Attack. Attackers take the targets in turn, and pass over one that has just fallen.

    With no `situation`, a shot takes its range and the creatures in between from the map. With `from_map`, it
    takes whichever of them the `situation` leaves out.
    """

    for_players = True
    attackers: Ids
    targets: Ids = []
    weapon: Id = ""
    situation: Situation = {}
    readied: bool = False
    stay_hidden: bool = False
    from_map: bool = False
    token: Id = ""  # the fight's, to refuse a click on a stale page

    def check_allowed(self, t: Table) -> None:
        if self.token:
            current_fight(t, self.token)
        for attacker in [t.controlled(each) for each in dict.fromkeys(self.attackers)]:
            self.check_attacker(t, attacker, weapon_of(t, attacker, self.weapon))

    def check_attacker(self, t: Table, attacker: Creature, weapon: Weapon) -> None:
        _check_can_strike(t, attacker, weapon)
        if not self.readied:
            check_action(t, attacker, weapon.stage)
            return
        if not t.actor.gm:
            raise Refusal("The GM says when a readied attack goes off.", rule="readied-attack")
        if not attacker.readied:
            raise Refusal(STALE)
        t.require(attacker.turn.action in ("", "ready"), "readied-attack", "This round's action is already spent.")

    def run(self, t: Table) -> None:
        attackers = [t.controlled(each) for each in dict.fromkeys(self.attackers)]
        targets = [t.creature(each) for each in self.targets]
        if not attackers or not targets:
            raise Refusal("Choose a target." if attackers else "Choose who attacks.")
        for target in targets:
            if not target.is_active:
                raise Refusal(f"{target.title} is no longer in the fight.")
        cursed = [each for each in attackers if any(item.truth and item.truth.cursed for item in each.pack.items)]
        if any(holds_fast(t, each, let_go(t.book, each, weapon_of(t, each, self.weapon))) for each in cursed):
            return
        titles = title_blows(t, self.attackers)
        for attacker in attackers if t.hand.asking else ():
            weapon = weapon_of(t, attacker, self.weapon)
            _expect_dice(t, attacker, titles[attacker.id], weapon, range(len(weapon.blows)))
        t.hand.stop_asking()
        were_down = {target.id for target in targets if _is_down(target)}
        for place, attacker in enumerate(attackers):
            first = place % len(targets)
            left = [each for each in targets[first:] + targets[:first] if each.id in were_down or not _is_down(each)]
            if left := [each for each in left if not each.is_dead]:
                self.one(t, attacker, left[0], titles[attacker.id])
            else:
                self.hold_back(t, attacker, titles[attacker.id])

    def hold_back(self, t: Table, attacker: Creature, title: str) -> None:
        weapon = weapon_of(t, attacker, self.weapon)
        for blow in range(len(weapon.blows)):
            _take_up(t, attacker, title, weapon, blow)
            _note_spare_dice(t, attacker)

    def one(self, t: Table, attacker: Creature, target: Creature, title: str, again: Sequence[Strike] = ()) -> None:
        """`again` holds the blows of an attack that is being played again."""
        if attacker is target:
            raise Refusal("Choose someone else to attack.")
        weapon = weapon_of(t, attacker, self.weapon)
        situation = self.situation_for(t, attacker, target, weapon)
        self.take_turn(t, attacker, weapon)
        if power := power_as_weapon(attacker, weapon.key):
            attacker.aim.weapon = ""
            attack_with(t, attacker, power, [target, *t.creatures(self.targets)], self.stay_hidden)
            return
        check_sight(t, attacker, [target] * weapon.missile)
        if attacker.hidden and not self.stay_hidden:
            reveal(t, [attacker])
        draw(t.book, attacker, weapon)
        take_hold(t, attacker, [blow.item for blow in weapon.blows])
        take_hold(t, target, [])
        attacker.aim = Aim(weapon.key, target.id, _for_next_time(t, situation))
        for strike in again or [Strike(attacker.id, target.id, at_fallen=None)]:
            at_fallen = _is_down(t.creature(strike.target)) if strike.at_fallen is None else strike.at_fallen
            for blow in range(len(weapon.blows)):
                if strike.blow in (None, blow):
                    _land(
                        t, replace(strike, weapon=weapon.key, blow=blow, at_fallen=at_fallen), title, weapon, situation
                    )
        spend_shot(t, attacker, weapon)
        end_on(t, attacker, "attack")
        after_attack(t, attacker)

    def situation_for(self, t: Table, attacker: Creature, target: Creature, weapon: Weapon) -> dict[str, int]:
        """The map fills in a range that is not given. One set of chips cannot suit a band, so there it fills in all."""
        given, measured = self.situation, _measured(t, attacker, target) if weapon.missile else {}
        if self.from_map:
            given = {key: value for key, value in measured.items() if key != "feet" or "range" not in given} | given
        elif measured and (len(set(self.attackers)) > 1 or not given):
            given = measured | {key: value for key, value in given.items() if value}
        elif "feet" in measured and given.keys().isdisjoint(("feet", "range")):
            given = given | {"feet": measured["feet"]}
        return _circumstances(t, given, weapon)

    def take_turn(self, t: Table, attacker: Creature, weapon: Weapon) -> None:
        self.check_attacker(t, attacker, weapon)
        if self.readied:
            attacker.readied, attacker.turn.action = None, "attack"
        else:
            spend_action(t, attacker, "attack")


class Ready(Command):
    """Spend the action to hold an attack with a `weapon` for a trigger, until the end of the next round."""

    for_players = True
    creature: Id
    trigger: Name
    weapon: Id = ""

    def check_allowed(self, t: Table) -> None:
        creature = t.controlled(self.creature)
        current_fight(t)
        t.require(t.book.on("readied-attack"), "readied-attack", "This campaign does not use readied attacks.")
        check_able(t, creature)
        _check_can_strike(t, creature, weapon_of(t, creature, self.weapon))
        check_action(t, creature)

    def run(self, t: Table) -> None:
        creature, fight = t.controlled(self.creature), current_fight(t)
        weapon = weapon_of(t, creature, self.weapon)
        if holds_fast(t, creature, let_go(t.book, creature, weapon)):
            return
        spend_action(t, creature, "ready")
        draw(t.book, creature, weapon)
        # An attack that names no weapon takes the one last aimed.
        creature.aim.weapon = weapon.key
        creature.readied = Readied(self.trigger, fight.round + 1)
        to = EVERYONE if creature.is_character else GM_ONLY
        text = f"{creature.title} readies an attack: {self.trigger}"
        t.say(text, rule="readied-attack", about=creature, to=to, working=[weapon.name])


class Cleave(Command):
    """Take the free attack that a natural 20 earned, or with no target, let it go."""

    for_players = True
    token: Id
    target: Id = ""

    def run(self, t: Table) -> None:
        self.take(t)

    def take(self, t: Table, most_swings: int = 0) -> None:
        prompt = next((each for each in t.game.owed() if each.token == self.token), None)
        if not isinstance(prompt, CleavePrompt):
            raise Refusal(STALE)
        attacker = t.controlled(prompt.creature)
        del t.game.prompts[prompt.id]
        if not self.target:
            to = EVERYONE if attacker.is_character else GM_ONLY
            t.say(f"{attacker.title} lets the free attack go.", rule="bonus-hit", about=attacker, to=to)
            return
        target, weapon = t.creature(self.target), weapon_of(t, attacker, prompt.weapon)
        if target is attacker or not target.is_active:
            raise Refusal("Choose another foe who is still in the fight.", rule="bonus-hit")
        t.require(not _is_down(target), "bonus-hit", "The free attack is for a foe who still stands.")
        if not weapon.blows:
            raise Refusal(STALE)
        t.system.check_attacker(t, attacker, weapon)
        blow = min(prompt.blow, len(weapon.blows) - 1)
        _expect_dice(t, attacker, attacker.title, weapon, [blow])
        t.hand.stop_asking()
        strike = Strike(attacker.id, target.id, weapon.key, blow, _is_down(target), most_swings)
        _land(t, strike, attacker.title, weapon, prompt.situation)


class SetCeiling(Command):
    """Mark a fight's ceiling as low, which bars long shots."""

    low: bool

    def run(self, t: Table) -> None:
        current_fight(t).low_ceiling = self.low
        t.say("The ceiling is low: no long shots." if self.low else "There is room for long shots.", rule="ranges")
