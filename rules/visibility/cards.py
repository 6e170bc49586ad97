"""What a creature can do now, for whoever plays it."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from rules.combat.actions import Act, Cast
from rules.combat.attacks import Attack, Ready, is_last_resort
from rules.combat.declarations import Declare
from rules.combat.dismissing import dismissals
from rules.combat.item_use import UseItem
from rules.combat.movement import Move, gaits
from rules.combat.turns import can_fight, is_conscious
from rules.engine import system_of
from rules.gear.packs import labels
from rules.gear.wares import reaches_of, ware, ware_of
from rules.maps.strides import check_free_to_move
from rules.refusal import Refusal
from rules.state.book import Book
from rules.state.clock import Clock
from rules.state.creature import Creature
from rules.state.fight import Fight
from rules.state.game import Game
from rules.table.barred import Barred
from rules.table.command import Offer
from rules.table.system import Casting, Profile
from rules.table.table import ANY_GM
from rules.visibility.checker import Checker
from rules.visibility.item_controls import is_at_hand, item_control
from rules.visibility.power_buttons import PowerButton, for_a_band, power_buttons

# "free" is outside a fight.
Mode = Literal["free", "declare", "act", "wait"]
_GAITS = {"again": "Move again"}


class Pick(Struct, omit_defaults=True):
    """A creature to choose, as an attacker or a target."""

    id: str
    name: str
    side: str
    ready: bool = True
    hidden: bool = False
    barred: Barred | None = None


class WeaponView(Struct, omit_defaults=True):
    key: str
    name: str
    hint: str
    missile: bool = False
    left: int | None = None
    reaches: tuple[int, ...] = ()  # the end of each range band, in feet
    barred: Barred | None = None


class Card(Struct, kw_only=True, omit_defaults=True):
    id: str
    name: str
    side: str
    mode: Mode
    is_character: bool
    attackers: list[Pick]
    weapons: list[WeaponView]
    spells: list[Casting] = []
    offers: list[Offer] = []
    powers: list[PowerButton] = []
    items: list[Casting] = []  # those that ask for more than one press
    scrolls: list[tuple[Offer, Casting]] = []
    barred_items: dict[str, Barred | None] = {}
    casters: list[tuple[str, str]] = []  # the ids and names of those in a band who have spells of their own
    may_act: bool = True
    may_fight: bool = True
    may_move: bool = True  # on a map
    readied: str = ""
    hidden: bool = False
    # What bars each of its forms ("attack", "cast", "act" and "ready"), and each spell.
    barred: dict[str, Barred | None] = {}
    barred_spells: dict[str, Barred | None] = {}
    # The last attack, as far as it can be made again.
    stays_hidden: bool = False  # it has attacked, and is still hidden
    weapon: str = ""
    target: str = ""
    situation: dict[str, int] = {}
    # The spell declared this round, and each thing to declare with whether it has been.
    spell: str = ""
    declarations: list[tuple[Offer, bool]] = []


def mode(fight: Fight | None, creature: Creature) -> Mode:
    if not fight:
        return "free"
    if fight.phase == "declare":
        return "declare"
    return "act" if creature.hidden or creature.side in fight.acting else "wait"


def _weapons(checker: Checker, creature: Creature, figures: Profile) -> list[WeaponView]:
    book = checker.book
    if can_fight(creature):
        usable = figures.weapons
    elif creature.fall and creature.fall.kind == "mortal" and is_conscious(creature):
        usable = [each for each in figures.weapons if is_last_resort(book, each)]
    else:
        usable = []
    reaches = [each.reaches or reaches_of(book, ware(book, each.ware)) if each.missile else () for each in usable]
    views = [
        WeaponView(each.key, each.name, each.hint, each.missile, each.left, bands)
        for each, bands in zip(usable, reaches, strict=True)
    ]
    for view in views:
        view.barred = checker.why_not(Attack([creature.id], weapon=view.key))
    return views


def _offers(book: Book, creature: Creature, figures: Profile, now: Mode) -> list[Offer]:
    turn, offers = creature.turn, []
    if now == "act" and turn.action != "cast":
        for gait, feet in gaits(book, creature, figures.speed).items():
            unspent = turn.moved if gait == "again" else not turn.moved
            if unspent and not (turn.action and gait in ("again", "run")):
                move = Move(creature.id, gait, cautious=not feet)
                offers.append(Offer(_GAITS.get(gait, gait.capitalize()), move, system_of(book).distance(feet)))
    if now in ("act", "free") and not turn.action:
        for item in creature.pack.items:
            if ware_of(book, item).kind == "potion" and not item_control(book, item, ""):
                offers.append(Offer(f"Drink {labels(creature.pack)[item.id].lower()}", UseItem(creature.id, item.id)))
    if now in ("act", "free") and can_fight(creature):
        offers += system_of(book).deeds(book, creature, now == "act")
    offers += dismissals(creature)
    if now == "act" and not turn.action:
        offers.append(Offer("Pass", Act(creature.id)))
    return offers


def _items(book: Book, creature: Creature) -> list[Casting]:
    called = labels(creature.pack)
    controls = ((item, item_control(book, item, called[item.id])) for item in creature.pack.items)
    return [control for item, control in controls if control and is_at_hand(item, control)]


def _declarations(book: Book, creature: Creature, spells: list[Casting]) -> list[tuple[Offer, bool]]:
    """A second press takes one back. Fighting defensively and withdrawing go together."""
    who, turn = creature.id, creature.turn
    withdrawing, retreating = turn.leaving == "withdraw", turn.leaving == "retreat"
    names = {each.key: each.name for each in spells} if creature.is_character else {turn.spell or "any": "a spell"}
    choices = [
        (Offer(f"Cast {name}", Declare(who, "" if turn.spell == key else key)), turn.spell == key)
        for key, name in names.items()
    ]
    if book.on("defensive") and can_fight(creature):
        defend = Declare(who, leaving="withdraw" if withdrawing else "", defensive=not turn.defensive)
        choices.append((Offer("Fight defensively", defend), turn.defensive))
    withdraw = Declare(who, leaving="" if withdrawing else "withdraw", defensive=turn.defensive)
    retreat = Declare(who, leaving="" if retreating else "retreat")
    return [*choices, (Offer("Withdraw", withdraw), withdrawing), (Offer("Retreat", retreat), retreating)]


def _unless_one_is_open(choices: Sequence[Barred | None]) -> Barred | None:
    return choices[0] if choices and all(choices) else None


def _may_move(checker: Checker, creature: Creature) -> bool:
    try:
        check_free_to_move(checker, creature)
    except Refusal:
        return False
    return True


def card(book: Book, creature: Creature, figures: Profile, fight: Fight | None, second: int = 0) -> Card:
    """Its checks see only the creature, the fight and the time, so that it is made again only when those change."""
    game = Game(book=book, fight=fight, creatures={creature.id: creature}, clock=Clock(now=second))
    checker = Checker.of(game, ANY_GM)
    checker.profiles[creature.id] = figures
    turn, now, weapons = creature.turn, mode(fight, creature), _weapons(checker, creature, figures)
    liked = sorted(weapons, key=lambda each: (bool(each.barred), each.key != creature.aim.weapon))
    weapon, no_attack = (liked[0].key, liked[0].barred) if liked else ("", None)
    spells = figures.spells if can_fight(creature) and not turn.spell_lost else []
    barred_spells = {each.key: checker.why_not(Cast(creature.id, each.key)) for each in spells}
    items = _items(book, creature) if is_conscious(creature) and now != "declare" else []
    offers = _offers(book, creature, figures, now) if is_conscious(creature) else []
    declarations = _declarations(book, creature, spells) if now == "declare" else []
    scrolls = checker.system.scroll_spells(book, creature) if is_conscious(creature) and now != "declare" else []
    checker.bar([*offers, *(offer for offer, _ in declarations), *(offer for offer, _ in scrolls)])
    barred = {
        "attack": no_attack,
        "cast": barred_spells.get(turn.spell, _unless_one_is_open(list(barred_spells.values()))),
        "act": checker.why_not(Act(creature.id)),
        "ready": checker.why_not(Ready(creature.id, "", weapon)),
    }
    return Card(
        id=creature.id,
        name=creature.title,
        side=creature.side,
        mode=now,
        is_character=creature.is_character,
        attackers=[Pick(creature.id, creature.title, creature.side, bool(weapons) and not no_attack, barred=no_attack)],
        weapons=weapons,
        spells=spells,
        offers=offers,
        items=items,
        scrolls=scrolls,
        barred_items={each.key: checker.why_not(UseItem(creature.id, each.key)) for each in items},
        powers=power_buttons(checker, creature),
        may_act=is_conscious(creature) and not turn.action,
        may_fight=can_fight(creature),
        may_move=_may_move(checker, creature),
        readied=creature.readied.trigger if creature.readied else "",
        hidden=creature.hidden,
        stays_hidden=creature.hidden and bool(creature.aim.target),
        barred=barred,
        barred_spells=barred_spells,
        weapon=weapon,
        target=creature.aim.target,
        situation=creature.aim.situation,
        spell=turn.spell,
        declarations=declarations,
    )


def band(cards: list[Card], name: str) -> Card:
    """One card for like monsters, who attack together."""
    first = cards[0]
    able = next((each for each in cards if each.attackers[0].ready), first)
    return Card(
        id=first.id,
        name=f"{name} ×{len(cards)}" if len(cards) > 1 else first.name,
        side=first.side,
        mode=first.mode,
        is_character=False,
        attackers=[each.attackers[0] for each in cards],
        weapons=able.weapons,
        spells=first.spells if len(cards) == 1 else [],
        barred_spells=first.barred_spells if len(cards) == 1 else {},
        casters=[(each.id, each.name) for each in cards if each.spells and each.may_act and len(cards) > 1],
        powers=for_a_band([each.powers for each in cards]),
        may_act=able.attackers[0].ready,
        barred=first.barred if len(cards) == 1 else {"attack": able.barred["attack"]},
        hidden=first.hidden,
        stays_hidden=any(each.stays_hidden for each in cards),
        weapon=first.weapon,
    )
