"""Hired help, and how strangers react."""

from rules.bx.characters import abilities
from rules.bx.characters.checks import BxCommand
from rules.bx.characters.creation import instant
from rules.bx.characters.numbers import adventurer
from rules.bx.tables import class_named
from rules.combat.surprise import roll_reaction
from rules.log import GM_ONLY
from rules.party.characters import welcome
from rules.refusal import Refusal
from rules.table.command import Bonus, Id, Words
from rules.table.system import Modifier
from rules.table.table import Table
from rules.table.wording import counted

RULE = "retainers"


class HireRetainer(BxCommand):
    """Take on a newly rolled retainer, played by the employer's player."""

    for_players = True
    employer: Id
    character_class: Id = "normal_human"
    name: Words = ""

    def check_allowed(self, t: Table) -> None:
        employer, kind = t.controlled(self.employer), class_named(t.book, self.character_class)
        sheet = adventurer(employer)
        most = abilities.most_retainers(sheet.abilities["cha"])
        hired = sum(each.employer == employer.id and not (each.is_dead or each.buried) for each in t.game.roster())
        t.require(hired < most, RULE, f"CHA {sheet.abilities['cha']} allows {counted(most, 'retainer')}.")
        t.require(kind.first_level <= sheet.level, RULE, "A retainer's level is no higher than the employer's.")
        t.require(not employer.employer, RULE, "A retainer has no retainers.")

    def run(self, t: Table) -> None:
        employer, kind = t.controlled(self.employer), class_named(t.book, self.character_class)
        retainer, working = instant(t, self.name[:60], kind)
        retainer.employer = employer.id
        welcome(t, retainer, "", working)
        t.game.owners[retainer.id] = t.game.owners.get(employer.id, t.actor.seat)


class FreeRetainer(BxCommand):
    """Make a retainer a character in their own right."""

    for_players = True
    creature: Id

    def run(self, t: Table) -> None:
        retainer = t.controlled(self.creature)
        if not retainer.employer:
            raise Refusal(f"{retainer.title} serves nobody.")
        retainer.employer = ""
        t.say(f"{retainer.title} is now an adventurer in their own right.", rule=RULE, about=retainer)


class CheckLoyalty(BxCommand):
    """Roll a retainer's loyalty in secret."""

    creature: Id
    modifier: Bonus = 0

    def check_allowed(self, t: Table) -> None:
        retainer = t.creature(self.creature)
        employer = t.game.creatures.get(retainer.employer)
        if not employer:
            raise Refusal(f"{retainer.title} has no employer in the party.", rule=RULE)

    def run(self, t: Table) -> None:
        retainer = t.creature(self.creature)
        employer = t.game.creatures[retainer.employer]
        score = abilities.loyalty(adventurer(employer).abilities["cha"]) + self.modifier
        roll = t.roll("2d6", secret=True, own=True, name=f"{retainer.title}: loyalty")
        outcome = "stays loyal" if roll.total <= score else "deserts: bench or retire them when the moment comes"
        t.say(f"{retainer.title} {outcome}.", rule=RULE, to=GM_ONLY, working=[f"{roll} against loyalty {score}"])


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
