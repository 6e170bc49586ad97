"""Magic that sets a figure of an attack, rather than adding to it."""

from msgspec.structs import replace

from rules.bx.characters import abilities
from rules.bx.swing import Swing, attack_rule
from rules.effects.lasting import lasting, strength
from rules.effects.registry import passive_rule
from rules.state.book import Book
from rules.state.bx import Adventurer
from rules.state.creature import Creature
from rules.state.effects import Might
from rules.table.system import Modifier, Weapon
from rules.table.table import Table
from rules.table.wording import listed


def _words(book: Book, effect: Might) -> str:
    parts = {
        f"STR {effect.strength}": effect.strength,
        f"THAC0 {effect.thac0} at worst": effect.thac0,
        f"{effect.ware.replace('_', ' ') or 'weapon'} does {effect.damage}": effect.damage,
        "any class may fight with it": effect.trained,
    }
    return listed(words for words, holds in parts.items() if holds)


passive_rule(Might, _words)


@attack_rule()
def might(t: Table, swing: Swing) -> None:
    """As differences from the sheet, which can stay hidden. The lowest strength wins, since it is a curse."""
    found, sheet = list(lasting(t.book, swing.attacker, Might)), swing.attacker.sheet
    scores = [(effect.strength, origin) for effect, origin in found if effect.strength]
    if scores and isinstance(sheet, Adventurer) and not swing.weapon.missile:
        score, origin = min(scores, key=lambda each: each[0])
        own = abilities.modifier(strength(t.book, swing.attacker, sheet.abilities["str"]))
        change = Modifier(origin.label, abilities.modifier(score) - own, origin.secret)
        swing.to_hit.append(change)
        swing.damage.append(change)
    if skills := [(effect.thac0, origin) for effect, origin in found if 0 < effect.thac0 < swing.thac0]:
        thac0, origin = min(skills, key=lambda each: each[0])
        swing.to_hit.append(Modifier(origin.label, swing.thac0 - thac0, origin.secret))


def empowered(book: Book, creature: Creature, weapons: list[Weapon]) -> list[Weapon]:
    """A player throws the dice, so only what they know of changes them."""
    dice = {each.ware: each.damage for each, at in lasting(book, creature, Might) if each.damage and not at.secret}
    return [
        replace(weapon, blows=[replace(blow, damage=damage) for blow in weapon.blows], hint=damage)
        if (damage := dice.get(weapon.ware) or dice.get(""))
        else weapon
        for weapon in weapons
    ]
