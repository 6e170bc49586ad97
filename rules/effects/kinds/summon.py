from functools import cache

from msgspec.structs import replace

from rules.combat.foes import FOES, bring_on, room_for_monsters
from rules.data_files import load
from rules.effects.kinds.condition import carry
from rules.effects.kinds.ruling import hand_over
from rules.effects.registry import Landing, effect_rule, happens
from rules.effects.throwing import throw
from rules.effects.triggers import FOLLOW_UPS
from rules.maps.bodies import cells_filled
from rules.maps.looking import gather
from rules.maps.spots import standing
from rules.state.afflictions import Condition
from rules.state.book import Book
from rules.state.bx import StatBlock
from rules.state.creature import PARTY, Creature
from rules.state.effects import Modify, Summon
from rules.state.roll_under import Foe
from rules.table.table import Table


@cache
def _conjured() -> dict[str, StatBlock]:
    return load("effects/conjured.toml", dict[str, StatBlock])


def _words(book: Book, effect: Summon) -> str:
    number = "1 Hit Die a level of" if effect.count == "level" else effect.count
    name = effect.monster.replace("_", " ")
    return f"summons {number} {name}" + ", hostile" * effect.hostile + ", which turns if let slip" * effect.rebels


def other_side(creature: Creature) -> str:
    return FOES if creature.side == PARTY else PARTY


def _sheet(t: Table, monster: str) -> StatBlock | Foe | None:
    bestiary = t.system.bestiary(t.game.library)
    named = (each for key, each in bestiary.items() if monster.casefold() in (key.casefold(), each.name.casefold()))
    if entry := next(named, None):
        return entry.sheet
    return _conjured().get(monster) if t.book.choice("game") == "bx" else None


def _vanish(t: Table, creature: Creature, condition: Condition) -> None:
    if not creature.is_dead:
        creature.fled = True


@effect_rule(Summon, _words, once=True, end=_vanish)
def summon(t: Table, landing: Landing, effect: Summon) -> None:
    hazard, user, game = landing.hazard, landing.target, t.game
    sheet, room = _sheet(t, effect.monster), room_for_monsters(t)
    if not sheet or room < 1:
        hand_over(t, landing, f"It {_words(t.book, effect)}, which could not be brought to the table.")
        return
    if effect.count == "level":
        count = hazard.level // t.level_of(sheet)
    else:
        count = throw(t, hazard, "number", effect.count).total
    if not happens(t, effect.with_powers):
        sheet = replace(sheet, powers=())
    before, side = set(game.creatures), other_side(user) if effect.hostile else user.side
    # Players know a foe's illusion only by its looks.
    is_illusion = isinstance(sheet, StatBlock) and "illusion" in sheet.tags
    name = "Strange beast" if is_illusion and not user.is_character else sheet.name
    bring_on(t, sheet, name, sheet.hp, str(max(1, min(count, room))), side, user.hidden)
    band = [each for each in game.roster() if each.id not in before]
    for creature in band:
        creature.summoned = True
        carry(t, Landing(hazard, creature, user), effect, Modify(grants=("enchanted",)), name="Summoned", quietly=True)
    if at := standing(game, user.id):
        taken = cells_filled(game, at[0], (each for each in game.active() if not each.hidden))
        gather(t, at[0], [each.id for each in band], at[1], taken)


def _clear_away(t: Table) -> None:
    """No fight's end would take away the party's own."""
    for creature in list(t.game.creatures.values()):
        if creature.summoned and creature.side == PARTY and not creature.is_active:
            del t.game.creatures[creature.id]
            t.say(f"{creature.title} is gone.", rule="spell-effects", about=creature)


FOLLOW_UPS.append(_clear_away)
