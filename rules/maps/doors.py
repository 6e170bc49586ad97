"""Opening, forcing, picking, spiking and listening at doors. What holds one shut is a secret until it is tried."""

from typing import ClassVar

from msgspec.structs import replace

from rules.combat.readiness import warn
from rules.combat.turns import can_fight, check_able, check_action, spend_action
from rules.exploration import searching
from rules.exploration.places import amend, place_named
from rules.exploration.traps import attempt
from rules.exploration.tripping import trip
from rules.gear.packs import new_item, stow_regardless, take
from rules.gear.wares import wares
from rules.log import EVERYONE, GM_ONLY
from rules.maps.charts import BorderNumber
from rules.maps.doorways import OUT_OF_REACH, Doorway, PlaceDoorway, find_doorway, unfastened
from rules.refusal import Refusal
from rules.state.charts import Door
from rules.state.crawl import PlaceDoor, Search
from rules.state.creature import Creature
from rules.state.map_spells import MapSpell
from rules.table.command import Command, Id, Name
from rules.table.table import STALE, Table
from rules.table.wording import listed

RULE = "doors"
LEVELS_TO_PASS = 3
MOST_IN_A_PLACE = 20
FASTENINGS = ("stuck", "locked", "barred", "spiked")


def fastenings(door: Door) -> list[str]:
    return [each for each in FASTENINGS if getattr(door, each)]


def _gets_past(t: Table, creature: Creature, spell: MapSpell) -> bool:
    is_greater = t.system.level(creature) >= spell.hazard.level + LEVELS_TO_PASS
    if not spell.lock:
        return is_greater
    return creature.id == spell.hazard.source or (is_greater and "spell_user" in t.system.kinds(t.book, creature))


def _disturb(t: Table, doorway: Doorway, who: list[Creature]) -> None:
    for place, feature in doorway.traps():
        trip(t, place, feature, who[:1])


class OnDoor(Command, kw_only=True):
    """The door is on a `border` of a map, or is a `door` that a place lists."""

    map: Id = ""
    border: BorderNumber | None = None
    door: Id = ""

    def doorway(self, t: Table) -> Doorway:
        return find_doorway(t, self.map, self.border, self.door)


class SwingDoor(OnDoor, kw_only=True):
    """Open or shut the door on a `border`, or a place's `door`. A player needs a character within a step of it."""

    for_players = True
    open: bool = True

    def hands(self, t: Table) -> list[Creature]:
        return [each for each in self.doorway(t).beside() if t.actor.controls(t.game, each) and can_fight(each)]

    def check_allowed(self, t: Table) -> None:
        doorway = self.doorway(t)
        if not t.actor.gm and not self.hands(t):
            raise Refusal(OUT_OF_REACH)
        if not t.actor.gm and doorway.door.spiked and self.open != doorway.is_open:
            raise Refusal("A spike holds it.", rule=RULE)

    def run(self, t: Table) -> None:
        doorway, hands = self.doorway(t), self.hands(t)
        if self.open == doorway.is_open and not doorway.is_unfound:
            return
        if self.open:
            if fastenings(doorway.door) and not t.actor.gm:
                raise Refusal("It will not open.")
            self.check_spells(t, doorway, hands)
            _disturb(t, doorway, hands)
        # Nothing but magic holds against the GM.
        free = unfastened(doorway.door) if self.open else replace(doorway.door, spiked=False)
        if free != doorway.door:
            doorway.put(free)
        doorway.swing(is_open=self.open)

    def check_spells(self, t: Table, doorway: Doorway, hands: list[Creature]) -> None:
        """To a player, a door that magic holds is like any locked one."""
        for spell in doorway.spells():
            passes = any(_gets_past(t, each, spell) for each in hands)
            if not passes and not t.actor.gm:
                raise Refusal("It will not open.")
            t.require(passes, "spell-effects", f"{spell.hazard.true_name} holds it, at level {spell.hazard.level}.")


class AtDoor(OnDoor, kw_only=True):
    """What one character does at a door."""

    for_players = True
    needs_it_shut: ClassVar[bool] = True
    creature: Id

    def check_allowed(self, t: Table) -> None:
        creature, doorway = t.controlled(self.creature), self.doorway(t)
        if not creature.is_character:
            raise Refusal("That is for a character. Open the door for a monster.", rule=RULE)
        t.require(not doorway.is_unfound, RULE, "The party has not found that door.")
        t.require(creature in doorway.beside(), RULE, f"{creature.title} is too far from it.")
        if self.needs_it_shut and doorway.is_open:
            raise Refusal("It is open.", rule=RULE)
        check_able(t, creature)
        check_action(t, creature)
        self.check(t, creature, doorway)

    def check(self, t: Table, creature: Creature, doorway: Doorway) -> None:
        """Refuse for what is particular to this deed."""


class ForceDoor(AtDoor, kw_only=True):
    """Put a shoulder to a door. Only one that is stuck or spiked gives way to that."""

    def run(self, t: Table) -> None:
        creature, doorway = t.controlled(self.creature), self.doorway(t)
        spend_action(t, creature, "other")
        check, door = t.system.feat(t, creature, "force"), doorway.door
        is_held = door.locked or door.barred or any(not _gets_past(t, creature, each) for each in doorway.spells())
        if is_held or (fastenings(door) and not check.passed):
            truth = [f"It is {listed(fastenings(door)) or 'held by magic'}", "Whatever is beyond cannot be surprised"]
            text = f"{creature.title} tries to force the door, and it holds."
            t.say(text, rule=RULE, about=creature, check=check, secret=truth)
            place, creatures = doorway.beyond(creature)
            warn(t, place, creatures)
        else:
            t.say(f"{creature.title} forces the door open.", rule=RULE, about=creature, check=check)
            doorway.put(unfastened(door))
            doorway.swing(is_open=True)
        _disturb(t, doorway, [creature])


class PickLock(AtDoor, kw_only=True):
    """Try a door's lock with thieves' tools. It stays shut."""

    def check(self, t: Table, creature: Creature, doorway: Doorway) -> None:
        if not t.system.feat_needs(t.book, creature, "pick"):
            raise Refusal(f"{creature.title} has no skill with locks.", rule=RULE)
        t.require(creature.pack.find("thieves_tools"), RULE, f"{creature.title} has no thieves' tools.")
        is_new = f"pick {attempt(t, creature)}" not in doorway.door.tried
        t.require(is_new, RULE, f"{creature.title} has had a try at this lock.")

    def run(self, t: Table) -> None:
        creature, doorway = t.controlled(self.creature), self.doorway(t)
        spend_action(t, creature, "other")
        check, door = t.system.feat(t, creature, "pick"), doorway.door
        if not door.locked:
            t.say(f"{creature.title} finds that the door is not locked.", rule=RULE, about=creature)
        elif check.passed:
            t.say(f"{creature.title} picks the lock.", rule=RULE, about=creature, check=check)
            doorway.put(replace(door, locked=False))
        else:
            t.say(f"{creature.title} fails to pick the lock.", rule=RULE, about=creature, check=check)
            doorway.put(replace(door, tried=(*door.tried, f"pick {attempt(t, creature)}")))
        _disturb(t, doorway, [creature])


class SpikeDoor(AtDoor, kw_only=True):
    """Wedge a door as it stands with an iron spike, or `pull` the spike out and keep it."""

    needs_it_shut = False
    pull: bool = False

    def check(self, t: Table, creature: Creature, doorway: Doorway) -> None:
        if doorway.door.spiked != self.pull:
            raise Refusal("No spike holds it." if self.pull else "It is spiked already.", rule=RULE)
        t.require(self.pull or creature.pack.find("spike"), RULE, f"{creature.title} has no iron spike.")

    def run(self, t: Table) -> None:
        creature, doorway = t.controlled(self.creature), self.doorway(t)
        spend_action(t, creature, "other")
        doorway.put(replace(doorway.door, spiked=not self.pull))
        if self.pull:
            stow_regardless(t, creature.pack, new_item(t, next(each for each in wares(t.book) if each.key == "spike")))
        elif spike := creature.pack.find("spike"):
            take(t, creature.pack, spike)
        deed = (
            "pulls the spike from the door" if self.pull else f"spikes the door {'open' if doorway.is_open else 'shut'}"
        )
        t.say(f"{creature.title} {deed}.", rule=RULE, about=creature)


class ListenAtDoor(AtDoor, kw_only=True):
    """Listen for a round. Like any search, it is rolled in secret and released by the GM."""

    def check(self, t: Table, creature: Creature, doorway: Doorway) -> None:
        searching.check_free(t)
        is_new = f"listen {creature.id}" not in doorway.door.tried
        t.require(is_new, RULE, f"{creature.title} has listened at this door.")

    def run(self, t: Table) -> None:
        creature, doorway = t.controlled(self.creature), self.doorway(t)
        doorway.put(replace(doorway.door, tried=(*doorway.door.tried, f"listen {creature.id}")))
        (good, dice), sounds = searching.try_for(t, [creature], "noises"), self.sounds(t, creature, doorway)
        t.game.search = Search(
            token=t.token(secret=True),
            label="listen at a door",
            longest=t.book.round_seconds,
            rule=RULE,
            kind=searching.AT_A_DOOR,
            finds=sounds * good,
            seconds=t.book.round_seconds,
            dice=dice,
            truth=" ".join(sounds) or "Nothing there makes a sound.",
        )
        t.say(f"{creature.title} listens at the door.", rule=RULE, about=creature)

    def sounds(self, t: Table, listener: Creature, doorway: Doorway) -> list[str]:
        place, creatures = doorway.beyond(listener)
        bestiary = t.system.bestiary(t.game.library)
        kinds = [t.system.kinds(t.book, each) for each in creatures]
        bands = [bestiary[band.monster] for band in (place.monsters if place else ()) if band.monster in bestiary]
        kinds += [set(getattr(each.sheet, "tags", ())) for each in bands]
        noises = [each.text for each in (place.features if place else ()) if each.kind == "noises"]
        return noises or ["Something is moving."] * any("undead" not in each for each in kinds)


class FastenDoor(OnDoor, kw_only=True):
    """Say what holds a door. Only what is given changes, and players see only a spike."""

    stuck: bool | None = None
    locked: bool | None = None
    barred: bool | None = None
    spiked: bool | None = None

    def run(self, t: Table) -> None:
        doorway = self.doorway(t)
        given = self.given(*FASTENINGS)
        doorway.put(replace(doorway.door, **given))
        state = listed(fastenings(doorway.door)) or "free to open"
        t.say(f"{doorway.name}: now {state}.", kind="edit", rule=RULE, to=GM_ONLY)


class AddDoor(Command):
    """List a door in a place that has no map. Listening at it hears the place that it leads `to`."""

    place: Id
    name: Name
    to: Id = ""
    stuck: bool = False
    locked: bool = False
    barred: bool = False

    def run(self, t: Table) -> None:
        place, door = place_named(t, self.place), Door(0, locked=self.locked, stuck=self.stuck, barred=self.barred)
        if len(place.doors) >= MOST_IN_A_PLACE:
            raise Refusal(f"A place lists {MOST_IN_A_PLACE} doors.")
        is_seen, to = place.id == t.game.crawl.place, place_named(t, self.to).id if self.to else ""
        amend(t, place, doors=(*place.doors, PlaceDoor(t.token(secret=not is_seen), self.name, door, to=to)))
        t.say(f"A door is added: {self.name}.", kind="edit", rule=RULE, to=EVERYONE if is_seen else GM_ONLY)


class DropDoor(Command):
    """Take a door off its place's list."""

    door: Id

    def run(self, t: Table) -> None:
        doorway = find_doorway(t, "", None, self.door)
        if not isinstance(doorway, PlaceDoorway):
            raise Refusal(STALE)
        place, to = doorway.place, EVERYONE if doorway.place_id == t.game.crawl.place else GM_ONLY
        t.say(f"A door is removed: {doorway.name}.", kind="edit", rule=RULE, to=to)
        amend(t, place, doors=tuple(each for each in place.doors if each.id != self.door))
