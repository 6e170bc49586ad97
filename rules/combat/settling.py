"""What follows from any command, whichever it was."""

from rules.combat.morale import watch_morale
from rules.combat.rounds import close_when_saved, seat_newcomers, start_rounds
from rules.health.saves import ticking, tidy_saves
from rules.state.fight import CleavePrompt
from rules.table.table import Table


def settle(t: Table) -> None:
    game = t.game
    if game.prompts:
        tidy_saves(t)
        for prompt in game.owed():
            if isinstance(prompt, CleavePrompt):
                attacker = game.creatures.get(prompt.creature)
                if not attacker or not attacker.is_present:
                    del game.prompts[prompt.id]
    if not game.fight and ticking(game):
        start_rounds(t)
    if game.fight:
        seat_newcomers(t, game.fight)
        close_when_saved(t, game.fight)
        tidy_saves(t)
        watch_morale(t)
