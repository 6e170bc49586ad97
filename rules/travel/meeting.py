"""Coming face to face in the wilderness: surprise, distance, reaction, and then a fight or a parting."""

from msgspec.structs import replace

from rules.combat.foes import FOES, MOST_MONSTERS, Dismiss, bring_on, reveal, room_for_monsters
from rules.combat.rounds import start_rounds
from rules.combat.surprise import judge_surprise, roll_reaction, surprise_verdict, surprise_working
from rules.effects.catalogue import new_condition
from rules.log import GM_ONLY
from rules.refusal import Refusal
from rules.state.creature import PARTY, Creature
from rules.state.game import Game
from rules.state.wilds import Sighting
from rules.table.command import Command, Id
from rules.table.table import STALE, Table
from rules.table.wording import listed
from rules.travel import watches
from rules.travel.day_hooks import BEFORE_A_DAY
from rules.travel.sightings import RULE, let_go, move_on, sighting_named

ENOUGH_TO_SURROUND = 3


def band_of(game: Game, sighting: Sighting) -> list[Creature]:
    found = (game.creatures.get(key) for key in sighting.creatures)
    return [each for each in found if each and each.is_active and each.side != PARTY]


def face_to_face(game: Game) -> list[Sighting]:
    """Those that have been met, and have yet to be fought, evaded or let go."""
    met = (each for each in game.wilds.sightings if each.stage in ("met", "pursuing"))
    return [] if game.fight else [each for each in met if band_of(game, each)]


def confronted(t: Table, token: str) -> Sighting:
    sighting = sighting_named(t, token)
    if sighting not in face_to_face(t.game):
        raise Refusal(STALE)
    return sighting


def part_from(t: Table, sighting: Sighting) -> None:
    """Any that were killed stay, for their XP and loot."""
    place = len(t.entries)
    if band := band_of(t.game, sighting):
        Dismiss([each.id for each in band]).run(t)
    # One line from the caller says it for all of them.
    t.entries[place:] = [each for each in t.entries[place:] if each.about not in sighting.creatures]
    let_go(t, sighting)


def _check_nobody_waits(t: Table) -> None:
    if waiting := face_to_face(t.game) or [each for each in t.game.wilds.sightings if each.stage == "coming"]:
        t.require(False, RULE, f"Settle the encounter first: {waiting[0].title}.")


BEFORE_A_DAY.append(_check_nobody_waits)


class MeetSighting(Command):
    """Bring on a wilderness encounter, with surprise, distance and reaction. If `hidden`, it is only staged."""

    token: Id
    hidden: bool = False

    def check_allowed(self, t: Table) -> None:
        sighting = sighting_named(t, self.token)
        if sighting.stage != "coming" or not sighting.troops:
            raise Refusal(STALE)
        if not room_for_monsters(t):
            raise Refusal(f"A table holds {MOST_MONSTERS} monsters, and it is full.")

    def run(self, t: Table) -> None:
        sighting, before, reserve = sighting_named(t, self.token), set(t.game.creatures), 0
        for troop in sighting.troops:
            count = min(int(troop.count), room_for_monsters(t))
            reserve += int(troop.count) - count
            if count:
                bring_on(t, troop.sheet, troop.name, troop.sheet.hp, str(count), FOES, True, troop.hit_points)
        band = [each for each in t.game.roster() if each.id not in before]
        if reserve:
            t.say(f"The table is full, so {reserve} more wait in reserve.", kind="edit", rule=RULE, to=GM_ONLY)
        if not self.hidden:
            reveal(t, band)
        is_open = not (self.hidden or t.game.fight)
        surprised = _roll_surprise(t, sighting, len(band)) if is_open else ()
        ids, mood = tuple(each.id for each in band), roll_reaction(t, [])
        met = replace(sighting, troops=(), creatures=ids, reserve=reserve, surprised=surprised, mood=mood)
        move_on(t, replace(met, stage="met" if is_open else "fought"))


def _roll_surprise(t: Table, sighting: Sighting, number: int) -> tuple[str, ...]:
    """A camp surprises nobody, and is always surprised if it keeps no watch."""
    sides, awake = [PARTY, FOES], watches.watch_order(t.game).get(sighting.watch)
    rolling = sides if awake is None else [PARTY] * bool(awake)
    rolls = {side: t.roll("1d6", own=True, name=f"{side}: surprise") for side in rolling}
    t.hand.ask_now()
    caught, secret = judge_surprise(t, rolls, sides)
    caught += [PARTY] * (awake == [])
    distance = t.roll("1d4x10" if caught else "4d6x10", own=True, name="Distance")
    if awake is not None:
        names = listed(each.title for each in awake) or "Nobody"
        when = watches.WATCHES[sighting.watch]
        t.say(f"It is the {when} watch. {names} {'are' if awake[1:] else 'is'} awake.", rule=watches.RULE)
    verdict, caught = surprise_verdict(caught, sides)
    working = surprise_working(rolls, distance)
    secret += ["They may have the party surrounded"] * (caught == [PARTY] and number >= ENOUGH_TO_SURROUND)
    t.say(f"{verdict} The sides are {distance.total} yards apart.", rule=RULE, working=working, secret=secret)
    return tuple(caught)


class FightSighting(Command):
    """Start the fight with those who were met in the wilderness, keeping the surprise that was rolled."""

    token: Id

    def check_allowed(self, t: Table) -> None:
        confronted(t, self.token)

    def run(self, t: Table) -> None:
        sighting = confronted(t, self.token)
        awake = watches.watch_order(t.game).get(sighting.watch)
        sleepers = [] if awake is None else [c for c in t.game.party() if c not in awake and watches.can_watch(c)]
        for sleeper in sleepers:
            asleep = new_condition(t.book, "asleep")
            asleep.id, asleep.until = t.token(), t.now + t.book.round_seconds
            sleeper.conditions.append(asleep)
        if sleepers:
            t.say(f"Asleep for the first round: {listed(each.title for each in sleepers)}.", rule=watches.RULE)
        move_on(t, replace(sighting, stage="fought"))
        start_rounds(t, list(sighting.surprised))


class PassSighting(Command):
    """End a wilderness encounter with no fight. If it was never met, the players learn nothing of it."""

    token: Id

    def check_allowed(self, t: Table) -> None:
        if sighting_named(t, self.token).stage != "coming":
            confronted(t, self.token)

    def run(self, t: Table) -> None:
        sighting = sighting_named(t, self.token)
        if sighting.stage == "coming":
            t.say(f"{sighting.title}: passed by.", kind="edit", rule=RULE, to=GM_ONLY)
        else:
            t.say("The two sides go their ways.", rule=RULE, story=True)
        part_from(t, sighting)
