"""Random commands that make sense at a table, for property tests.

They come from the views, as a person's clicks would. The rules may still refuse one.
"""

from random import Random

from rules.bx.camp.downtime import BeginProject, DropProject, PlanProject
from rules.bx.camp.experience import AwardXp, DropAward, LevelUp, PayXp
from rules.bx.magic.grimoires import CastScroll, Decipher, Inscribe
from rules.bx.monsters.drain import DrainEnergy
from rules.bx.tables import BASE_SPELLS, stat_blocks
from rules.camp.rest import PassDays, Rest, TakeBreather
from rules.camp.treasure import DivideCoins
from rules.clock.passing import PassTime
from rules.combat.actions import Cast
from rules.combat.attacks import Attack, Ready
from rules.combat.declarations import Declare
from rules.combat.ending import EndFight
from rules.combat.foes import AddMonsters, Dismiss, EditFoe, Hide, Reveal
from rules.combat.surprise import RollSurprise
from rules.dice import Chance
from rules.effects.catalogue import condition_kinds
from rules.engine import play
from rules.exploration.crawling import SetDepth, SetMarchingOrder, SetPace, SetWandering, TakeTurn
from rules.exploration.light import LightFlame, TendLight
from rules.exploration.places import (
    AddFeature,
    LootPlace,
    RousePlace,
    SavePlace,
    ShowFeature,
    StockPlace,
)
from rules.exploration.searching import SOUGHT, AskExamine, AskSearch
from rules.exploration.wandering import RollWanderers
from rules.gear.inventory import AddItem, Equip, Give
from rules.gear.loot import GiveLoot, Identify, SetTruth
from rules.health.conditions import AddCondition
from rules.health.hazards import Threaten
from rules.health.hit_points import ChangeHp
from rules.health.poison import Poison
from rules.maps.forgetting import DropFeature, DropPlace
from rules.options import OPTIONS
from rules.party.characters import Bench, InstantCharacter
from rules.party.house_rules import SetOptions
from rules.party.tongues import ReadItem, Speak
from rules.refusal import Refusal
from rules.visibility import view_for
from rules.visibility.progress import next_step
from tests.rules.expedition_random_play import expedition_command
from tests.rules.table import PEOPLE, Scene

LOOT = ("Healing potion", "Antidote", "Dagger", "Short bow", "5 arrows", "Bandage", "Ration", "Oil flask", "Shield")
TREASURE = "900 gp\nNotched sword = Cursed sword -1\nMurky potion = Healing potion\nScroll of runes\nSpellbook"


def _some(random, things, most=3):
    return random.sample(things, random.randint(1, min(most, len(things))))


def _situation(random, chips):
    chosen = random.sample(chips, random.choice((0, 0, 1, 2)))
    return {chip.key: random.choice(list(chip.choices) or range(1, min(chip.most, 60) + 2)) for chip in chosen}


def _clicks(random, view):
    offers = [offer for alert in view.alerts for offer in (*alert.offers, *alert.rescues, *alert.rulings)]
    commands = [offer.command for offer in offers]
    targets = [pick.id for pick in view.targets]
    if not view.cards or not targets:
        return commands
    cards = list(view.cards.values())
    card = random.choice([each for each in cards if each.may_act and each.mode != "wait"] or cards)
    spell = random.choice(card.spells).key if card.spells else ""
    if card.offers:
        commands.append(random.choice(card.offers).command)
    if card.mode == "declare":
        leaving = random.choice(("", "", "withdraw", "retreat"))
        return [*commands, Declare(card.id, spell, leaving, defensive=not spell and random.random() < 0.3)]
    if card.weapons:
        foes = [pick.id for pick in view.targets if pick.side != card.side] or targets
        weapon = random.choice(card.weapons).key
        commands += [Attack([card.id], [random.choice(foes)], weapon, _situation(random, view.chips))] * 4
    if spell:
        commands.append(Cast(card.id, spell, _some(random, targets)))
    if card.mode == "act":
        commands.append(Ready(card.id, "a noise"))
    return commands


def _rulings(random, game, people):
    everyone = [each.id for each in game.roster() if not each.buried]
    monsters = [key for key in everyone if not game.creatures[key].is_character]
    party = [key for key in everyone if key not in monsters]
    option = random.choice([each for each in OPTIONS.values() if each.key != "game"])
    commands = [SetOptions({option.key: random.choice(list(option.choices))})]
    if len(monsters) < 6:
        monster, side = random.choice(list(stat_blocks())), random.choice(("Foes", "Foes", "Rivals"))
        commands += [AddMonsters(monster=monster, count="1d3", side=side, hidden=random.random() < 0.25)] * 3
    if len(game.party()) < 4:
        commands += [InstantCharacter(owner=random.choice(people).seat)] * 3
    if game.fight:
        commands += [EndFight(game.fight.token, random.random() < 0.7, keep_foes=random.random() < 0.3)] * 2
    else:
        token = game.clock.token
        commands += [RollSurprise(), Rest(token), TakeBreather(token, party[:1]), PassTime(token, "1d6 turns")]
    if everyone:
        one, some, secret = random.choice(everyone), _some(random, everyone), random.random() < 0.3
        commands += [
            ChangeHp(one, random.choice(("-1d6", "-2d6", "+1d6", "=0", "5"))),
            Threaten(some, random.choice(("breath", "poison", "")), damage="2d6", halves=True, secret=secret),
            Poison([one], swallowed=random.random() < 0.5, onset=random.choice(("", "1 turn")), hidden=secret),
            Poison(some, onset="1 round"),
            AddCondition([one], random.choice(list(condition_kinds(game.book))), "1d3 rounds", hidden=secret),
            Cast(one, random.choice(list(BASE_SPELLS)), some, overrule=True),
        ]
    if party:
        one = random.choice(party)
        commands += [AddItem(one, random.choice(LOOT)), DrainEnergy(one), Bench([one], random.random() < 0.3)]
        commands += [Equip(one, item.id, not item.equipped) for item in game.creatures[one].pack.items[-1:]]
    if monsters:
        some = _some(random, monsters)
        commands += [Hide(some), Reveal(some), Dismiss(some[:1]), EditFoe(some[0], falls=True)]
        commands += [Attack(some, _some(random, party or everyone), stay_hidden=random.random() < 0.5)] * 2
    return commands


def _crawling(random, game, party):
    one, token = random.choice(party), game.clock.token
    commands = [
        SetDepth(random.randint(0, 3)),
        SetWandering(random.randint(0, 2)),
        SetPace(random.choice(("careful", "careful", "reckless", "running", "halted"))),
        SetMarchingOrder(_some(random, party)),
        TakeTurn(token, named=random.choice(("", "A stair")), leave=random.random() < 0.2),
        LightFlame(one, overrule=True),
        AskSearch(random.choice(list(SOUGHT))),
        SavePlace(name="A crypt", loot=TREASURE),
        RollWanderers(),
        Speak(random.choice(("Common", "Goblin")), "Flee", written=random.random() < 0.5),
    ]
    commands += [TendLight(each.id, not each.is_lit, random.choice(("", one))) for each in game.crawl.lights[:1]]
    for place in list(game.places.values())[-1:]:
        commands += [TakeTurn(token, to=place.id), AddFeature(place.id, random.choice(list(SOUGHT)), "A pit")]
        commands += [StockPlace(place.id, "orc"), RousePlace(place.id), LootPlace(place.id), DropPlace(place.id)]
        commands += [kind(place.id, each.id) for each in place.features[:1] for kind in (ShowFeature, DropFeature)]
    return commands


def _camping(random, game, party):
    one, spell = random.choice(party), random.choice(("m_shield", "m_sleep", "m_web"))
    work = random.choice(("research", "copy", "brew", "scribe"))
    commands = [
        GiveLoot(TREASURE),
        DivideCoins(party, 100),
        AwardXp("A deed", 3_000, _some(random, party), story=random.random() < 0.5),
        PayXp(),
        LevelUp(one, game.creatures[one].sheet.level + 1, overrule=random.random() < 0.3),
        PlanProject(one, work, spell, gold=0, days=1, overrule=True),
        PassDays(game.clock.token, 2),
    ]
    commands += [DropAward(key) for key in list(game.awards)[:1]]
    for key in list(game.projects)[-1:]:
        commands += [BeginProject(key, overrule=True), DropProject(key)]
    holder, pack = random.choice((("stash", game.stash), (one, game.creatures[one].pack)))
    if pack.items:
        item = random.choice(pack.items).id
        commands += [
            SetTruth(holder, item, "Doom", random.randint(-2, 2), text="Beware"),
            Identify(holder, item),
            AskExamine(random.choice(("magic", "identity")), random.choice(("", item))),
            Inscribe(holder, item, spell, recipe=random.random() < 0.3),
            Decipher(one, holder, item, overrule=True),
            ReadItem(one, holder, item),
            CastScroll(one, item, spell, party[:1]),
            Give("stash", one, item),
        ]
    return commands


def choose(random, game, people=PEOPLE):
    """Someone, and a command for them to send. The GM is the first of `people`."""
    if game.party() and random.random() < 0.08:
        return expedition_command(random, game, people)
    gm, person, luck = people[0], random.choice(people), random.random()
    party = [each.id for each in game.party()]
    if party and luck > (0.95 if game.fight else 0.6):
        return gm, random.choice(random.choice((_crawling, _camping))(random, game, party))
    if luck < 0.55 and (clicks := _clicks(random, view_for(game, person))):
        command = random.choice(clicks)
        command.overrule = person.gm and random.random() < 0.2
        return person, command
    return gm, next_step(game).command if random.random() < 0.5 else random.choice(_rulings(random, game, people))


def opening(preset):
    scene = Scene(preset).set("cleric", level=6).set("mage", level=5).set("thief", hp=3).foe("orc").foe("goblin", hp=3)
    scene.prepare("cleric", "c_cure_light_wounds", "c_bless", "c_hold_person").prepare("mage", "m_sleep")
    return scene.give("fighter", "dagger", equipped=True).give("thief", "healing_potion", 2).game


def random_steps(preset, seed, tries, before_each=lambda game: None):
    """The game before, the command and the outcome, for each command that the rules accept."""
    random, chance, game = Random(f"{preset} {seed}"), Chance.seeded(seed), opening(preset)
    for _ in range(tries):
        person, command = choose(random, game)
        before_each(game)
        try:
            outcome = play(game, person, command, chance, PEOPLE)
        except Refusal:
            continue
        yield game, command, outcome
        game = outcome.game
