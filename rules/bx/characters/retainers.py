"""Hired help, and how strangers react."""

from rules.bx.characters import abilities
from rules.bx.characters.checks import BxCommand
from rules.bx.characters.creation import instant, roll_hit_die, roll_scores
from rules.bx.characters.numbers import adventurer
from rules.bx.tables import class_named, classes
from rules.combat.surprise import roll_reaction
from rules.party.characters import welcome
from rules.party.names import unused_name
from rules.state.book import Book
from rules.state.bx import Adventurer
from rules.state.creature import Creature
from rules.table.command import Bonus, Id, Words
from rules.table.system import Leadership, Modifier
from rules.table.table import Table
from rules.town.hiring import check_room_for_retainer, equip_commoner
from rules.town.trades import listed_trades

RULE = "retainers"


def leadership(creature: Creature) -> Leadership:
    sheet = adventurer(creature)
    cha = sheet.abilities["cha"]
    most, reaction, loyalty = abilities.most_retainers(cha), abilities.reactions(cha), abilities.loyalty(cha)
    return Leadership(f"CHA {cha}", most, reaction, loyalty, leads_adventurers=sheet.level > 0)


def recruitable_classes(book: Book) -> dict[str, str]:
    return {key: each.name for key, each in classes(book).items() if each.first_level == 1}


def recruit(t: Table, name: str, character_class: str) -> tuple[Creature, list[str]]:
    if character_class:
        return instant(t, name, class_named(t.book, character_class))
    t.hand.stop_asking()
    kind, (scores, working) = class_named(t.book, "normal_human"), roll_scores(t)
    hp, rolled = roll_hit_die(t, kind, scores["con"])
    sheet = Adventurer(kind.key, scores, level=0)
    commoner = Creature(id=t.token(), name=name or unused_name(t), sheet=sheet, hp=hp, max_hp=hp, is_character=True)
    return commoner, [*working, rolled]


class HireRetainer(BxCommand):
    """Take on a newly rolled retainer, played by the employer's player, at the standard rate and with no offer."""

    for_players = True
    employer: Id
    character_class: Id = "normal_human"
    name: Words = ""

    def check_allowed(self, t: Table) -> None:
        employer, kind = t.controlled(self.employer), class_named(t.book, self.character_class)
        sheet = adventurer(employer)
        check_room_for_retainer(t, employer)
        t.require(kind.first_level <= sheet.level, RULE, "A retainer's level is no higher than the employer's.")
        t.require(not employer.employer, RULE, "A retainer has no retainers.")

    def run(self, t: Table) -> None:
        employer, kind = t.controlled(self.employer), class_named(t.book, self.character_class)
        retainer, working = recruit(t, self.name[:60], "" if kind.key == "normal_human" else kind.key)
        if kind.key == "normal_human":
            equip_commoner(t, retainer, listed_trades()["torchbearer"])
        retainer.employer = employer.id
        welcome(t, retainer, "", working)
        t.game.owners[retainer.id] = t.game.owners.get(employer.id, t.actor.seat)


class RollReaction(BxCommand):
    """Roll in secret how strangers take to the party, with the CHA of whoever speaks."""

    speaker: Id = ""
    modifier: Bonus = 0

    def run(self, t: Table) -> None:
        modifiers = [Modifier("by the GM", self.modifier)]
        if self.speaker:
            speaker = t.creature(self.speaker)
            modifiers.append(
                Modifier(f"{speaker.title}'s CHA", abilities.reactions(adventurer(speaker).abilities["cha"]))
            )
        roll_reaction(t, modifiers)
