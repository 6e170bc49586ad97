from rules.effects.registry import passive_rule
from rules.state.book import Book
from rules.state.effects import Modify
from rules.table.wording import listed, signed


def _words(book: Book, effect: Modify) -> str:
    figures = {
        "to attack": effect.attack,
        "damage": effect.damage,
        "defence": effect.defence,
        "to saves": effect.saves,
        "morale": effect.morale,
        "STR": effect.strength,
    }
    others = {
        f"{effect.extra_damage} more damage": effect.extra_damage,
        "armour and shield count for nothing": effect.no_armour,
        f"damage ×{effect.damage_times}": effect.damage_times > 1,
        f"attacks ×{effect.attacks_times}": effect.attacks_times > 1,
        f"{effect.speed}% speed": effect.speed != 100,
        f"moves {effect.move} ft a round": effect.move,
        f"carries {effect.carries:,} coins of load": effect.carries,
        f"infravision {effect.infravision} ft": effect.infravision,
        f"AC {effect.armour_class} at worst": effect.armour_class is not None,
        listed(each.replace("_", " ") for each in effect.grants): effect.grants,
        f"one {effect.loses} fewer": effect.loses,
        f"an attack fewer for each {effect.hp_a_blow} HP lost": effect.hp_a_blow,
        f"blows count as {listed(effect.blows)}": effect.blows,
    }
    parts = [f"{signed(value)} {label}" for label, value in figures.items() if value]
    parts += [words for words, holds in others.items() if holds]
    means = f" with {' or '.join(effect.attacks)}" * bool(effect.attacks)
    unless = f", except against {' or '.join(effect.unless)}".replace("_", " ") * bool(effect.unless)
    return listed(parts) + means + f" against {' or '.join(effect.against)}" * bool(effect.against) + unless


passive_rule(Modify, _words)
