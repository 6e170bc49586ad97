"""A small campaign in mid-fight, set up with the commands that a table would use."""

from django.db import transaction

from rules.bx.characters.abilities import ABILITIES
from rules.bx.characters.creation import EnterCharacter
from rules.bx.magic.spellbook import LearnSpell, PrepareSpells
from rules.bx.monsters.adding import AddFoe
from rules.combat.attacks import Attack
from rules.combat.encounters import AddTroop, SaveEncounter
from rules.combat.foes import AddMonsters
from rules.combat.rounds import Advance, StartFight
from rules.exploration.crawling import SetDepth
from rules.exploration.light import LightFlame
from rules.exploration.places import SavePlace, SetWanderingTable, StockPlace
from rules.gear.inventory import AddItem
from rules.gear.kits import BuyKit
from rules.grid.cells import ROW, border
from rules.maps.charts import ShowMap
from rules.maps.doors import SwingDoor
from rules.maps.importing import ImportMap
from rules.maps.tokens import PlaceTokens
from rules.party.talk import Say
from rules.prep.notes import SaveNote, ShowNote
from rules.prep.tables import SaveTable
from rules.prep.treasure import SaveItem
from rules.state.creature import Creature
from rules.state.game import Game
from rules.table.command import Command
from vtt.actions import seating
from vtt.actions.perform import Answer, perform
from vtt.chance import new_id
from vtt.demo import cellars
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
# The party in that order, four goblins, and the hound.
_STANDING = ((14, 2), (14, 3), (15, 2), (12, 2), (16, 2), (15, 4), (16, 1), (14, 5), (18, 2))


def seats() -> list[Seat]:
    """The demo's seats, the GM's first. It is made the first time, and found again after that."""
    campaign = Campaign.objects.filter(is_demo=True).first() or _make()
    return list(campaign.seats.filter(removed=False))


class _Stagehand:
    def __init__(self, gm: Seat) -> None:
        self.gm = gm

    def do(self, command: Command, seat: Seat | None = None) -> Answer:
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


def _go_down(stage: _Stagehand, torchbearer: str) -> None:
    plan = cellars.plan()
    stage.do(ImportMap(plan.name, plan))
    places = {each.name: each.id for each in stage.game.places.values()}
    for room in cellars.ROOMS.values():
        stage.do(SavePlace(places[room.name], aloud=room.aloud, loot=room.loot))
    stage.do(StockPlace(places["The wick store"], "giant centipede", "1d4"))
    stage.do(StockPlace(places["The well"], "zombie", "3"))
    stage.do(SetDepth(1))
    stage.do(LightFlame(torchbearer, "torch"))
    stage.do(ShowMap(next(iter(stage.game.charts))))
    stage.do(SwingDoor(border=border(stage.cell(5, 2), stage.cell(6, 2))))
    for column in (6, 11):
        stage.do(PlaceTokens(at=stage.cell(column, 2)))


def _prepare(stage: _Stagehand) -> None:
    stage.do(SetWanderingTable(stage.saved(SaveTable("In the cellars", cellars.WANDERERS))))
    stage.do(SaveItem("Osric's snuffer", "A long brass snuffer", ware="mace", bonus=1, note="The drowned fear it"))
    stage.do(ShowNote(stage.saved(SaveNote("Wenna's plea", cellars.PLEA)), everyone=True))
    stage.do(AddTroop(stage.saved(SaveEncounter("The drowned rise")), "zombie", "1d4+1"))


@transaction.atomic
def _make() -> Campaign:
    gm = seating.found_campaign(NAME, "house", "GM", None)
    Campaign.objects.filter(id=gm.campaign_id).update(is_demo=True)
    stage = _Stagehand(gm)
    players = {name: seating.join(gm.campaign, name, None)[0] for name in dict.fromkeys(row[0] for row in _PARTY)}
    for player, name, character_class, hp, gold, scores in _PARTY:
        abilities = dict(zip(ABILITIES, scores, strict=True))
        stage.do(EnterCharacter(name, character_class, 2, abilities, hp, gold=gold), players[player])
        stage.do(BuyKit(stage.who(name).id, "outfit"), players[player])
    maud, pell, garrick, ysolt = (stage.who(row[1]).id for row in _PARTY)
    stage.do(PrepareSpells(maud, ["c_cure_light_wounds"]))
    for spell in ("m_sleep", "m_magic_missile"):
        stage.do(LearnSpell(ysolt, spell, "her old teacher"))
    stage.do(PrepareSpells(ysolt, ["m_sleep", "m_magic_missile"]))
    stage.do(AddItem(garrick, "Healing potion"))
    _prepare(stage)
    _go_down(stage, maud)
    stage.do(Say("Behind the vats, something giggles and blows out your spare candle."))
    stage.do(AddMonsters(monster="goblin", count="4", side="Wick-thieves"))
    stage.do(AddFoe(name="Tallow hound", ac=6, hp="14", damage="1d8", side="The vat", hidden=True))
    for creature, square in zip(stage.game.roster(), _STANDING, strict=True):
        stage.do(PlaceTokens(creatures=[creature.id], at=stage.cell(*square)))
    stage.do(Say("/gmroll 2-in-6 the hound stirs"))
    stage.do(StartFight())
    stage.advance(2, 5)
    stage.do(Attack([stage.who("Goblin 1").id], [garrick], faces=[6]))
    stage.do(Attack([stage.who("Goblin 2").id], [pell], faces=[18, 5]))
    stage.do(SaveNote("A five-minute tour", cellars.TOUR))
    stage.advance()
    stage.do(Say("Somebody get to me before I bleed out!"), players["Sam"])
    return gm.campaign
