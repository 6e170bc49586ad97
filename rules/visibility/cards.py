"""What a creature can do now, for whoever plays it."""

from typing import Literal

from msgspec import Struct

from rules.combat.actions import Act, UseItem
from rules.combat.attacks import is_last_resort
from rules.combat.movement import Move, gaits
from rules.combat.turns import can_fight, is_conscious
from rules.engine import system_of
from rules.gear.packs import labels
from rules.gear.wares import reaches_of, ware, ware_of
from rules.state.book import Book
from rules.state.creature import Creature, Leaving
from rules.state.fight import Fight
from rules.table.command import Offer
from rules.table.system import Casting, Profile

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


class WeaponView(Struct, omit_defaults=True):
    key: str
    name: str
    hint: str
    dice: str
    missile: bool = False
    left: int | None = None
    reaches: tuple[int, ...] = ()  # the end of each range band, in feet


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
    may_act: bool = True
    may_fight: bool = True
    readied: str = ""
    hidden: bool = False
    # The last attack.
    stays_hidden: bool = False  # it has attacked, and is still hidden
    weapon: str = ""
    target: str = ""
    situation: dict[str, int] = {}
    # This round's declaration.
    spell: str = ""
    leaving: Leaving = ""
    defensive: bool = False


def mode(fight: Fight | None, creature: Creature) -> Mode:
    if not fight:
        return "free"
    if fight.phase == "declare":
        return "declare"
    return "act" if creature.hidden or creature.side in fight.acting else "wait"


def _weapons(book: Book, creature: Creature, figures: Profile) -> list[WeaponView]:
    if can_fight(creature):
        usable = figures.weapons
    elif creature.fall and creature.fall.kind == "mortal" and is_conscious(creature):
        usable = [each for each in figures.weapons if is_last_resort(book, each)]
    else:
        usable = []
    throw = system_of(book).attack_dice
    reaches = [reaches_of(book, ware(book, each.ware)) if each.missile else () for each in usable]
    return [
        WeaponView(each.key, each.name, each.hint, throw(each), each.missile, each.left, bands)
        for each, bands in zip(usable, reaches, strict=True)
    ]


def _offers(book: Book, creature: Creature, figures: Profile, now: Mode) -> list[Offer]:
    turn, offers = creature.turn, []
    if now == "act" and turn.action != "cast":
        for gait, feet in gaits(book, creature, figures.speed).items():
            unspent = turn.moved if gait == "again" else not turn.moved
            if unspent and not (turn.action and gait in ("again", "run")):
                offers.append(
                    Offer(_GAITS.get(gait, gait.capitalize()), Move(creature.id, gait), system_of(book).distance(feet))
                )
    if now in ("act", "free") and not turn.action:
        for item in creature.pack.items:
            if ware_of(book, item).kind == "potion":
                offers.append(Offer(f"Drink {labels(creature.pack)[item.id].lower()}", UseItem(creature.id, item.id)))
    if now in ("act", "free") and can_fight(creature):
        offers += system_of(book).deeds(book, creature, now == "act")
    if now == "act" and not turn.action:
        offers.append(Offer("Pass", Act(creature.id)))
    return offers


def card(book: Book, creature: Creature, figures: Profile, now: Mode) -> Card:
    turn, weapons = creature.turn, _weapons(book, creature, figures)
    ready = bool(weapons) and not (turn.action or turn.defensive or turn.leaving == "retreat" or creature.is_turned)
    return Card(
        id=creature.id,
        name=creature.title,
        side=creature.side,
        mode=now,
        is_character=creature.is_character,
        attackers=[Pick(creature.id, creature.title, creature.side, ready)],
        weapons=weapons,
        spells=figures.spells if can_fight(creature) and not turn.spell_lost else [],
        offers=_offers(book, creature, figures, now) if is_conscious(creature) else [],
        may_act=is_conscious(creature) and not turn.action,
        may_fight=can_fight(creature),
        readied=creature.readied.trigger if creature.readied else "",
        hidden=creature.hidden,
        stays_hidden=creature.hidden and bool(creature.aim.target),
        weapon=creature.aim.weapon,
        target=creature.aim.target,
        situation=creature.aim.situation,
        spell=turn.spell,
        leaving=turn.leaving,
        defensive=turn.defensive,
    )


def band(cards: list[Card], name: str) -> Card:
    """One card for like monsters, who attack together."""
    first = cards[0]
    return Card(
        id=first.id,
        name=f"{name} ×{len(cards)}" if len(cards) > 1 else first.name,
        side=first.side,
        mode=first.mode,
        is_character=False,
        attackers=[each.attackers[0] for each in cards],
        weapons=first.weapons,
        may_act=any(each.attackers[0].ready for each in cards),
        hidden=first.hidden,
        stays_hidden=any(each.stays_hidden for each in cards),
        weapon=first.weapon,
    )
