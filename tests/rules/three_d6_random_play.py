"""Random commands that make sense at a table of the 3d6 game."""

from rules.camp.rest import Rest
from rules.clock.passing import PassTime
from rules.combat.actions import Cast
from rules.combat.attacks import Attack
from rules.combat.declarations import Declare
from rules.combat.ending import EndFight
from rules.combat.first_aid import FirstAid
from rules.combat.foes import AddMonsters, Reveal
from rules.health.hazards import Threaten
from rules.health.hit_points import ChangeHp
from rules.health.poison import Poison
from rules.options import OPTIONS
from rules.party.characters import Bench, InstantCharacter
from rules.party.house_rules import SetOptions
from rules.roll_under.checks import THREATS, AskCheck, SkillCheck
from rules.roll_under.creation import EditHero
from rules.roll_under.fighting import PushOn
from rules.roll_under.foes import printed_foes
from rules.roll_under.points import PRICES, PayPoints, RefundPoints, SpendPoints, TickDeed
from rules.visibility import view_for
from rules.visibility.progress import next_step
from tests.rules.expedition_random_play import expedition_command
from tests.rules.table import PEOPLE


def _clicks(random, view):
    commands = [offer.command for alert in view.alerts for offer in (*alert.offers, *alert.rescues, *alert.rulings)]
    if view.cards and view.targets:
        card, target = random.choice(list(view.cards.values())), random.choice(view.targets).id
        commands += [offer.command for offer in card.offers] + [PushOn(card.id)]
        commands += [Attack([card.id], [target], each.key) for each in card.weapons] * 2
        commands += [kind(card.id, each.key) for each in card.spells for kind in (Declare, Cast)]
    return commands


def _rulings(random, game, people):
    pick, secret = random.choice, random.random() < 0.3
    option = pick([each for each in OPTIONS.values() if each.key != "game" and "three-d6" in each.games])
    commands = [SetOptions({option.key: pick(list(option.choices_in("three-d6")))}), PayPoints()]
    if len(game.party()) < 3:
        commands += [InstantCharacter(owner=pick(people).seat)] * 5
    foes = [each.id for each in game.roster() if not each.is_character]
    if len(foes) < 4:
        commands += [AddMonsters(monster=pick(list(printed_foes())), side=pick(("Foes", "Rivals")), hidden=secret)] * 3
    token = game.clock.token
    commands += [EndFight(game.fight.token)] * 2 if game.fight else [Rest(token), PassTime(token, "1d6 turns")]
    if characters := [each for each in game.roster() if each.is_character and not each.buried]:
        hero, skill = pick(characters), pick(game.book.rulings.skills)
        one = pick([hero.id, hero.id, *foes[:1]])
        commands += [
            Reveal(foes),
            ChangeHp(one, pick(("-1d6", "+1d6", "=0", "=0"))),
            Threaten([one], pick(list(THREATS)), damage="1d6", secret=secret),
            Poison([one], swallowed=random.random() < 0.5, hidden=secret),
            SkillCheck(one, "mind", skill, blind=secret),
            AskCheck([hero.id], "perception", skill, -2, blind=secret, modifier_hidden=random.random() < 0.5),
            FirstAid(hero.id),
            Bench([hero.id], secret),
            TickDeed(hero.id, random.randrange(8)),
            EditHero(hero.id, body=random.randint(1, 14), points=30),
            SpendPoints(hero.id, pick(list(PRICES)), skill),
            *(RefundPoints(hero.id, each.id) for each in hero.sheet.ledger[:1]),
        ]
    return commands


def choose(random, game, people=PEOPLE):
    """Someone, and a command for them to send. The GM is the first of `people`."""
    if game.party() and random.random() < 0.08:
        return expedition_command(random, game, people)
    person, luck = random.choice(people), random.random()
    if luck < 0.4 and (clicks := _clicks(random, view_for(game, person))):
        command = random.choice(clicks)
        command.overrule = person.gm and random.random() < 0.2
        return person, command
    return people[0], next_step(game).command if luck < 0.6 else random.choice(_rulings(random, game, people))
