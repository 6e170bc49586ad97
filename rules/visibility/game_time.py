"""The game time that a log line carries."""

from rules.clock.dates import short_date
from rules.log import GameTime
from rules.state.game import Game


def game_time(game: Game) -> GameTime:
    """What the table's clock shows. Lines take it once their step is over, so none tells when a secret fell due."""
    clock, calendar = game.clock, game.calendar
    return GameTime(clock.day, clock.time, short_date(calendar, clock.day) if calendar.months else "")
