"""What can be done to a door or a trap now, and the traps that wait for the GM."""

from msgspec import Struct
from msgspec.structs import replace

from rules.combat.actions import Cast
from rules.combat.turns import can_fight
from rules.effects.describing import power_words
from rules.engine import system_of
from rules.exploration import tripping
from rules.exploration.places import ShowFeature
from rules.exploration.traps import DisarmTrap, EditTrap, SpringTrap, find_trap, power_in
from rules.exploration.whereabouts import features_here, here
from rules.exploration.written_traps import trap_of
from rules.grid.areas import has
from rules.maps import doors
from rules.maps.charts import board_of
from rules.maps.doorways import Doorway, find_doorway
from rules.maps.tokens import LetTrapPass
from rules.refusal import Refusal
from rules.state.creature import Creature
from rules.state.game import Game
from rules.state.traps import Trap
from rules.table.command import Offer
from rules.table.table import Person
from rules.visibility.alerts import Alert
from rules.visibility.checker import Checker


class Menu(Struct, kw_only=True):
    title: str
    rule: str
    state: str = ""
    note: str = ""
    main: Offer | None = None
    by_character: list[tuple[str, list[Offer]]] = []
    # The GM's.
    secrets: list[str] = []
    rulings: list[Offer] = []
    edit: str = ""  # the drawer for it

    def offers(self) -> list[Offer]:
        return [*filter(None, [self.main]), *(each for _, own in self.by_character for each in own), *self.rulings]


class Fitting(Struct):
    """A door or a trap in the party's place."""

    menu: str  # what its menu is asked for by
    icon: str
    name: str
    state: str
    hidden: bool = False


def fittings_here(game: Game, gm: bool) -> list[Fitting]:
    place, found = here(game), []
    for door in place.doors if place else ():
        found.append(Fitting(f"door-d{door.id}", "door-closed", door.name, "open" if door.open else "shut"))
    for _, each in features_here(game):
        if each.kind == "traps" and (gm or each.state == "shown"):
            state, is_hidden = trap_of(each).state, each.state != "shown"
            found.append(Fitting(f"trap-{each.id}", "triangle-alert", each.text, state, is_hidden))
    return found


def trap_words(game: Game, trap: Trap) -> str:
    attack = "" if trap.attack is None else f"{trap.attack:+} to hit. "
    return attack + power_words(game.book, power_in(system_of(game.book), trap))


def trap_alerts(game: Game) -> list[Alert]:
    alerts = []
    for tripped in game.watch.tripped:
        place, victim = game.places.get(tripped.place), game.creatures.get(tripped.victims[0])
        feature = next((each for each in place.features if each.id == tripped.feature), None) if place else None
        if not (place and feature and victim):
            continue
        trap, present = trap_of(feature), [each.id for each in tripping.front_first(game)]
        choices = [("Spring", f"on {victim.title}", [victim.id])]
        if victim.id in present and len(present) > 1:
            everyone = ("Spring", "on everyone here", [victim.id, *(key for key in present if key != victim.id)])
            choices.insert(trap.power.targets.who != "some", everyone)
        offers = [
            Offer(label, SpringTrap(place.id, feature.id, who, tripped=True), hint) for label, hint, who in choices
        ]
        alerts.append(
            Alert(
                id=f"trap-{feature.id}",
                kind="trap",
                title=f"{victim.title} sets off a trap",
                text=f"{feature.text.rstrip('.')}. {trap_words(game, trap)}",
                rule=tripping.RULE,
                gm_only=True,
                offers=offers[:1],
                rulings=[*offers[1:], Offer("Let it pass", LetTrapPass(feature.id))],
            )
        )
    return alerts


def _deeds(t: Checker, creature: Creature, doorway: Doorway, border: int | None, door_id: str) -> list[Offer]:
    """None of them rests on what holds the door."""
    key, offers = creature.id, []
    if not doorway.is_open:
        offers.append(Offer("Listen", doors.ListenAtDoor(creature=key, border=border, door=door_id)))
        force = doors.ForceDoor(creature=key, border=border, door=door_id)
        offers.append(Offer("Force", force, t.system.feat_needs(t.book, creature, "force")))
        if chance := t.system.feat_needs(t.book, creature, "pick"):
            offers.append(Offer("Pick the lock", doors.PickLock(creature=key, border=border, door=door_id), chance))
    if (pull := doorway.door.spiked) or creature.pack.find("spike"):
        spike = doors.SpikeDoor(creature=key, border=border, door=door_id, pull=pull)
        offers.append(Offer("Pull the spike", spike) if pull else Offer("Spike", spike, "uses one"))
    for spell in t.profile(creature).spells:
        for use in (each for each in spell.uses if each.asks == "door"):
            cast = Cast(key, spell.key, use=use.name, choice=door_id or str(border))
            offers.append(Offer(spell.name, cast, "spell"))
    return offers


def door_menu(game: Game, reader: Person, subject: str) -> Menu | None:
    """The subject is a border of the map that the reader looks at, or "d" and the id of a place's door."""
    t, door_id = Checker.of(game, reader), subject[1:] * subject.startswith("d")
    border = int(subject) if subject.isdecimal() and len(subject) < 16 else None
    try:
        doorway = find_doorway(t, "", border, door_id)
    except Refusal:
        return None if reader.gm else Menu(title="Door", rule=doors.RULE, note="Walk up to it first.")
    swing = doors.SwingDoor(border=border, door=door_id, open=not doorway.is_open)
    hands = [each for each in doorway.beside() if reader.controls(game, each) and can_fight(each)]
    menu = Menu(
        title=doorway.name,
        rule=doors.RULE,
        state="spiked " * doorway.door.spiked + ("open" if doorway.is_open else "shut"),
        main=Offer("Shut" if doorway.is_open else "Open", swing),
        by_character=[(each.title, _deeds(t, each, doorway, border, door_id)) for each in hands],
    )
    if reader.gm:
        held = doors.fastenings(doorway.door)
        menu.secrets = [f"It is {' and '.join(held)}. Open overrides that."] * bool(held)
        menu.secrets += [f"{each.hazard.true_name} holds it." for each in doorway.spells()]
        menu.secrets += [f"Trapped: {feature.text}" for _, feature in doorway.traps()]
        for each in doors.FASTENINGS:
            fasten = replace(doors.FastenDoor(border=border, door=door_id), **{each: each not in held})
            menu.rulings.append(Offer(f"Not {each}" if each in held else each.capitalize(), fasten))
        menu.rulings += [Offer("Remove", doors.DropDoor(door_id))] * bool(door_id)
    t.bar(menu.offers())
    return menu


def _is_known(game: Game, feature_id: str) -> bool:
    chart = game.charts.get(game.atlas.shown)
    if (
        chart
        and feature_id in chart.marks
        and any(has(board_of(game, chart).seen, c) for c in chart.marks[feature_id].cells)
    ):
        return True
    return any(each.id == feature_id for _, each in features_here(game))


def trap_menu(game: Game, reader: Person, feature_id: str) -> Menu | None:
    found = find_trap(game, feature_id)
    if not found or not (reader.gm or (found[1].state == "shown" and _is_known(game, feature_id))):
        return None
    t, (place, feature), trap = Checker.of(game, reader), found, trap_of(found[1])
    menu = Menu(title="Trap", rule=tripping.RULE, state=trap.state, note=feature.text)
    for each in game.party() if trap.state == "armed" and feature.state == "shown" else ():
        if reader.controls(game, each) and (chance := t.system.feat_needs(t.book, each, "disarm")):
            menu.by_character.append((each.title, [Offer("Disarm", DisarmTrap(each.id, feature.id), chance)]))
    if reader.gm:
        menu.edit = f"trap/{feature.id}"
        menu.secrets = [f"{tripping.TRIGGERS[trap.trigger]}, {trap.chance} in 6. {trap_words(game, trap)}"]
        if trap.state == "armed":
            party, present = [each for each in game.party() if each.is_active], tripping.front_first(game)
            menu.rulings = [
                Offer(f"Spring on {each.title}", SpringTrap(place.id, feature.id, [each.id])) for each in party
            ]
            everyone = SpringTrap(place.id, feature.id, [each.id for each in present])
            menu.rulings += [Offer("Spring on everyone here", everyone)] * (len(present) > 1)
        change = EditTrap(place.id, feature.id, state="disarmed" if trap.state == "armed" else "armed")
        menu.rulings.append(Offer("Make it safe" if trap.state == "armed" else "Set it again", change))
        menu.rulings += [Offer("Tell the players", ShowFeature(place.id, feature.id))] * (feature.state != "shown")
    t.bar(menu.offers())
    return menu
