"""What follows from any command, whichever it was."""

from rules.combat.ammunition import recover
from rules.combat.morale import watch_morale
from rules.combat.rounds import close_when_saved, drop_cleaves, seat_newcomers, start_rounds
from rules.combat.turns import is_conscious
from rules.effects.triggers import follow_up
from rules.health.saves import ticking, tidy_saves
from rules.state.fight import CleavePrompt
from rules.table.table import Table


def _after_a_scuffle(t: Table) -> None:
    """Attacks outside a fight have no card to end them, so passing time does."""
    drop_cleaves(t.game)
    for character in t.game.party():
        recover(t, character, field_held=True, thrown_lost=False)


def after_command(t: Table, *, time_passed: bool) -> None:
    game = t.game
    if time_passed and not game.fight:
        _after_a_scuffle(t)
    followed = len(t.entries), game.fight and game.fight.token
    follow_up(t)
    if game.prompts:
        tidy_saves(t)
        for prompt in game.owed():
            if isinstance(prompt, CleavePrompt):
                attacker = game.creatures.get(prompt.creature)
                if not attacker or not is_conscious(attacker):
                    del game.prompts[prompt.id]
    if not game.fight and ticking(game):
        start_rounds(t)
    if game.fight:
        seat_newcomers(t, game.fight)
        close_when_saved(t, game.fight)
        if (len(t.entries), game.fight.token) != followed:
            follow_up(t)
        tidy_saves(t)
        watch_morale(t)
