"""How likely a fallen character is to die unaided, found by playing it out on the real engine."""

from rules.bx.characters.abilities import ABILITIES
from rules.dice import Chance
from rules.engine import apply
from rules.health.hit_points import ChangeHp
from rules.health.saves import RollOut, is_ticking
from rules.state.book import Book
from rules.state.bx import Adventurer
from rules.state.creature import Creature
from rules.state.game import Game
from rules.table.table import Person

_GM = Person("gm", "GM", gm=True)


def chance_of_dying(preset: str, *, level: int, hp: int, save: int, trials: int, chance: Chance) -> float:
    """For a character brought from 1 HP to `hp`, who needs `save` on a d20."""
    book, deaths = Book(preset), 0
    sheet = Adventurer("fighter", dict.fromkeys(ABILITIES, 10), level, overrides={"death": save})
    for _ in range(trials):
        victim = Creature(id="victim", name="Victim", sheet=sheet, hp=1, max_hp=1, is_character=True)
        game = Game(book=book, creatures={victim.id: victim})
        apply(game, _GM, ChangeHp(victim.id, f"={hp}"), chance)
        # A mortal wound whose save cannot fail would tick for ever.
        while is_ticking(victim) and save > 1:
            apply(game, _GM, RollOut(victim.id), chance)
        deaths += victim.is_dead
    return deaths / trials
