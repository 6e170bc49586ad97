"""How fast a rehearsal runs: six characters against eight monsters, on one core."""

import time

from rules.bx.characters.abilities import ABILITIES
from rules.bx.characters.creation import EnterCharacter
from rules.bx.magic.spellbook import LearnSpell, PrepareSpells
from rules.combat.encounters import AddTroop, SaveEncounter
from rules.dice import Chance
from rules.engine import COMMANDS, apply
from rules.odds.rehearsal import rehearse, script_for
from rules.state.book import Book
from rules.state.game import Game
from rules.table.table import Person
from tests.bench.fight import PARTY

SPELLS = {"cleric": "c_cure_light_wounds", "magic_user": "m_magic_missile", "elf": "m_magic_missile"}


def six_against_eight(preset="house"):
    """Level 2 characters with their kits, and orcs."""
    game, chance = Game(book=Book(preset)), Chance.seeded("six against eight")

    def do(command):
        apply(game, Person("gm", "GM", gm=True), command, chance)

    for character_class in PARTY:
        do(EnterCharacter(character_class, character_class, 2, dict.fromkeys(ABILITIES, 12), hp=9, gold=150))
        newcomer = game.roster()[-1].id
        do(COMMANDS["buy_kit"](creature=newcomer, kit="outfit"))
        if spell := SPELLS.get(character_class):
            if character_class != "cleric":
                do(LearnSpell(newcomer, spell, "a master"))
            do(PrepareSpells(newcomer, [spell]))
    do(SaveEncounter("Orcs"))
    [encounter] = game.encounters
    do(AddTroop(encounter, "orc", "8"))
    return script_for(game, encounter)


async def rehearsal(fights):
    """By CPU time, so that other work on the machine counts for little."""
    script = six_against_eight()
    script.fights, began = fights, time.process_time()
    for _ in rehearse(script, Chance.seeded("bench")):
        pass
    return {"fights_a_second": round(fights / (time.process_time() - began))}
