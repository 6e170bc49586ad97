"""Binding wounds once a fight or a trap is over."""

from rules.clock.care import begin_care
from rules.combat.turns import can_fight
from rules.gear.packs import new_item, stow_regardless, take
from rules.gear.wares import ware
from rules.health.coma import needs_care
from rules.health.damage import heal
from rules.refusal import Refusal
from rules.state.afflictions import Hazard
from rules.state.book import Book
from rules.state.creature import Creature
from rules.state.game import Game
from rules.table.command import Command, Id
from rules.table.table import Table

RULE = "first-aid"
NO_CARER = "Nobody is on their feet to give care."
CLEAN, USED = "bandage", "used_bandage"


def why_no_first_aid(book: Book, patient: Creature, level: int, today: int) -> str:
    if book.choice("first-aid") == "none":
        return "This campaign has no first aid after a fight."
    if needs_care(patient) and patient.is_present:
        return ""
    if not patient.wounded or not patient.needs_healing or not patient.is_active:
        return f"{patient.title} has no fresh wound to bind."
    if patient.times_today(RULE, today) >= level:
        return f"{patient.title} has had all the first aid that helps today."
    return ""


def lacks_carer(game: Game) -> bool:
    """Someone in a coma cannot see to it themselves."""
    return game.book.choice("first-aid") == "care" and not any(can_fight(each) for each in game.party())


def bind_wounds(t: Table, patient: Creature) -> None:
    if t.book.choice("first-aid") == "care":
        begin_care(t, patient)
        return
    patient.wounded = False
    packs = [patient.pack, *t.game.party_packs()]
    pack, bandage = next(((pack, item) for pack in packs if (item := pack.find(CLEAN))), (None, None))
    if pack and bandage and (used := ware(t.book, USED)):
        take(t, pack, bandage)
        stow_regardless(t, pack, new_item(t, used))
        check = None
    else:
        check = t.system.save(t, patient, Hazard("an unclean dressing", save="death"), secret=False, own=True)
    if check and not check.passed:
        text = f"With no clean bandage, first aid does {patient.title} no good."
        t.say(text, rule=RULE, about=patient, check=check)
        return
    patient.count_today(RULE, t.game.clock.day)
    heal(t, patient, 1)
    t.say(f"First aid gives {patient.title} 1 HP.", kind="heal", rule=RULE, about=patient, check=check, hp_change=1)


class FirstAid(Command):
    """Bind a wound that was taken outside a fight, as from a trap."""

    for_players = True
    creature: Id
    cautious: bool = False  # refuse if nobody can give it

    def check_allowed(self, t: Table) -> None:
        patient = t.controlled(self.creature)
        if not patient.is_character or patient.is_dead:
            raise Refusal("First aid is for living characters.", rule=RULE)
        t.require(not t.game.fight, RULE, "Wounds are bound once the fight is over.")
        reason = why_no_first_aid(t.book, patient, t.system.level(patient), t.game.clock.day)
        t.require(not reason, RULE, reason)
        t.require(not (self.cautious and lacks_carer(t.game)), "coma", NO_CARER)

    def run(self, t: Table) -> None:
        if lacks_carer(t.game) and not t.overrule:
            t.say(NO_CARER, rule="coma")
        else:
            bind_wounds(t, t.controlled(self.creature))
