"""A small campaign in mid-fight, set up with the commands that a table would use."""

from django.db import transaction
from msgspec.structs import replace

from rules.bx.characters.abilities import ABILITIES
from rules.bx.characters.creation import EnterCharacter
from rules.bx.magic.spellbook import LearnSpell, PrepareSpells
from rules.bx.monsters.adding import AddFoe
from rules.combat.attacks import Attack
from rules.combat.encounters import AddTroop, SaveEncounter
from rules.combat.foes import AddMonsters
from rules.combat.powers import SetPowers
from rules.combat.rounds import Advance, StartFight
from rules.exploration.adventures import SaveAdventure
from rules.exploration.light import LightFlame
from rules.exploration.places import AddFeature, SavePlace, SetWanderingTable, StockPlace
from rules.gear.inventory import AddItem
from rules.gear.kits import BuyKit
from rules.grid.cells import ROW, border
from rules.haul.beasts import AddCarrier
from rules.maps.doors import SwingDoor
from rules.maps.importing import ImportMap
from rules.maps.tokens import PlaceTokens
from rules.orders.giving import SetStandingOrders
from rules.party.talk import Say
from rules.prep.notes import SaveNote, ShowNote
from rules.prep.tables import SaveTable
from rules.prep.treasure import HandItem, SaveItem
from rules.state.creature import Creature
from rules.state.game import Game
from rules.table.command import Command
from rules.travel.painting import EditHex
from rules.travel.placing import PlaceParty, RevealHexes
from rules.travel.routes import PlanRoute
from rules.travel.sites import EnterSite
from vtt.actions import seating
from vtt.actions.journal import SaveJournalPage
from vtt.actions.perform import Answer, perform
from vtt.actions.posts import Post
from vtt.actions.write import AdminCommand
from vtt.chance import new_id
from vtt.demo import cellars, marshes
from vtt.models import Campaign, Seat
from vtt.storage import games
from vtt.storage.campaigns import SeatCredential

NAME = "The Drowned Chandlery"
# Player, character, class, HP, gold, then STR, INT, WIS, DEX, CON and CHA.
_PARTY = (
    ("Robin", "Maud Tallow", "cleric", 9, 90, (11, 9, 15, 10, 12, 13)),
    ("Sam", "Pell", "thief", 5, 70, (9, 12, 11, 16, 10, 12)),
    ("Alex", "Garrick", "fighter", 13, 100, (16, 8, 10, 12, 13, 9)),
    ("Alex", "Ysolt", "magic_user", 5, 40, (7, 16, 12, 12, 10, 11)),
)
# The party in that order, four goblins, and the hound. A fire ball can catch the last three goblins and no friend.
_STANDING = ((13, 9), (14, 9), (14, 7), (12, 6), (15, 7), (18, 9), (20, 5), (21, 8), (18, 5))


def seats() -> list[Seat]:
    """The demo's seats, the GM's first. It is made the first time, and found again after that."""
    campaign = Campaign.objects.filter(is_demo=True).first() or _make()
    return list(campaign.seats.filter(removed=False))


class _Stagehand:
    def __init__(self, gm: Seat) -> None:
        self.gm = gm

    def do(self, command: Command | AdminCommand, seat: Seat | None = None) -> Answer:
        answer = perform(SeatCredential.of(seat or self.gm), new_id(), command).answer
        if not answer.ok:
            raise RuntimeError(f"The demo could not be set up: {answer.error}")
        return answer

    def saved(self, command: Command) -> str:
        """The id of what it adds to the GM's prep."""
        return self.do(command).log[0].about

    @property
    def game(self) -> Game:
        return games.load(self.gm.campaign_id)

    def who(self, title: str) -> Creature:
        return next(each for each in self.game.roster() if each.title == title)

    def cell(self, column: int, row: int) -> int:
        return next(iter(self.game.charts.values())).origin + row * ROW + column

    def advance(self, *faces: int) -> None:
        fight = self.game.fight
        assert fight
        self.do(Advance(fight.token, faces=list(faces)))


def _muster(stage: _Stagehand, players: dict[str, Seat]) -> None:
    for player, name, character_class, hp, gold, scores in _PARTY:
        abilities = dict(zip(ABILITIES, scores, strict=True))
        stage.do(EnterCharacter(name, character_class, 2, abilities, hp, gold=gold), players[player])
        creature = stage.who(name).id
        stage.do(BuyKit(creature, "outfit"), players[player])
        stage.do(SetStandingOrders(creature, "attack", help_fallen=True), players[player])
    maud, _, garrick, ysolt = (stage.who(row[1]).id for row in _PARTY)
    stage.do(PrepareSpells(maud, ["c_cure_light_wounds"]))
    for spell in ("m_sleep", "m_magic_missile"):
        stage.do(LearnSpell(ysolt, spell, "her old teacher"))
    stage.do(PrepareSpells(ysolt, ["m_sleep", "m_magic_missile"]))
    stage.do(AddItem(garrick, "Healing potion"))
    wand = stage.saved(SaveItem("Wand of fire balls", "A scorched wand", charges="3"))
    stage.do(HandItem(wand, ysolt, identified=True))
    stage.do(AddCarrier("mule", "Dripping"))


def _prepare(stage: _Stagehand) -> None:
    stage.do(SetWanderingTable(stage.saved(SaveTable("In the cellars", cellars.WANDERERS))))
    stage.do(SaveItem("Osric's snuffer", "A long brass snuffer", ware="mace", bonus=1, note="The drowned fear it"))
    stage.do(ShowNote(stage.saved(SaveNote("Wenna's plea", marshes.PLEA)), everyone=True))
    stage.do(AddTroop(stage.saved(SaveEncounter("The drowned rise")), "zombie", "1d4+1"))
    plan = cellars.plan()
    stage.do(ImportMap(plan.name, plan))
    stage.do(SaveAdventure(name=NAME, notes=cellars.NOTES))
    adventure = next(iter(stage.game.adventures))
    places = {each.name: each.id for each in stage.game.places.values()}
    for number, room in enumerate(cellars.ROOMS.values(), 1):
        keyed = SavePlace(places[room.name], adventure=adventure, number=str(number), public_name=room.name)
        stage.do(replace(keyed, aloud=room.aloud, loot=room.loot))
    stage.do(AddFeature(places["The counting room"], "traps", cellars.TRAPPED_CHEST))
    stage.do(StockPlace(places["The wick store"], "giant centipede", "1d4"))
    stage.do(StockPlace(places["The well"], "zombie", "3"))


def _set_out(stage: _Stagehand, scribe: Seat) -> None:
    stage.do(SaveJournalPage(title="Wenna", kind="person", text=marshes.WENNA), scribe)
    stage.do(SaveJournalPage(title="Find Osric", kind="quest", text=marshes.QUEST), scribe)
    stage.do(marshes.region())
    region, chart = next(iter(stage.game.regions)), next(iter(stage.game.charts))
    stage.do(EditHex(region, marshes.CHANDLERY, map=chart))
    stage.do(PlaceParty(region, marshes.CHANDLERY))
    stage.do(RevealHexes(region, marshes.known_hexes()))
    stage.do(PlanRoute([marshes.TOWN]))


def _go_down(stage: _Stagehand, torchbearer: str) -> None:
    stage.do(LightFlame(torchbearer, "torch"))
    stage.do(EnterSite())
    stage.do(SwingDoor(border=border(stage.cell(4, 7), stage.cell(5, 7))))
    for column in (6, 12):
        stage.do(PlaceTokens(at=stage.cell(column, 7)))


def _start_the_fight(stage: _Stagehand) -> None:
    stage.do(Say("Behind the vats, something giggles and blows out your spare candle."))
    stage.do(AddMonsters(monster="goblin", count="4", side="Thieves"))
    stage.do(AddFoe(name="Tallow hound", ac=7, hp="7", damage="1d4", side="Thieves", hidden=True))
    stage.do(SetPowers(stage.who("Tallow hound").id, (cellars.HOT_WAX, cellars.FIREPROOF)))
    for creature, square in zip(stage.game.roster(), _STANDING, strict=True):
        stage.do(PlaceTokens(creatures=[creature.id], at=stage.cell(*square)))
    stage.do(StartFight())
    stage.advance(2, 5)
    stage.do(Attack([stage.who("Goblin 1").id], [stage.who("Garrick").id], faces=[6]))
    stage.do(Attack([stage.who("Goblin 2").id], [stage.who("Pell").id], faces=[18, 5]))
    stage.advance()


@transaction.atomic
def _make() -> Campaign:
    gm = seating.found_campaign(NAME, "house", "GM", None)
    Campaign.objects.filter(id=gm.campaign_id).update(is_demo=True)
    stage = _Stagehand(gm)
    players = {name: seating.join(gm.campaign, name, None)[0] for name in dict.fromkeys(row[0] for row in _PARTY)}
    _muster(stage, players)
    _prepare(stage)
    _set_out(stage, players["Robin"])
    maud = stage.who("Maud Tallow").id
    _go_down(stage, maud)
    stage.do(Post(marshes.POST, maud), players["Robin"])
    _start_the_fight(stage)
    stage.do(Say("Somebody get to me before I bleed out!"), players["Sam"])
    return gm.campaign
