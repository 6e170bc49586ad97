"""The day's weather."""

from fractions import Fraction
from typing import NamedTuple

from msgspec.structs import replace

from rules.state.game import Game
from rules.state.journey import Weather
from rules.state.regions import Terrain
from rules.table.command import Command
from rules.table.table import Table
from rules.travel.party_map import believed_land

RULE = "weather"


class Sky(NamedTuple):
    highest: int  # on 2d6
    words: str
    effect: str = ""
    speed: Fraction = Fraction(1)
    confusion: int = 0  # added to the chance in 6 of getting lost


SKIES: dict[Weather, Sky] = {
    "storm": Sky(2, "a storm", "Travel is at half speed, and the way is easier to lose.", Fraction(1, 2), 1),
    "fog": Sky(3, "fog", "The way is easier to lose.", confusion=1),
    "rain": Sky(5, "rain", "Travel is a quarter slower.", Fraction(3, 4)),
    "overcast": Sky(7, "overcast"),
    "fair": Sky(12, "fair"),
}


def sky(game: Game) -> Sky:
    return SKIES[game.journey.weather if game.journey.weather_day == game.clock.day else "fair"]


def weather_words(weather: Weather, terrain: Terrain) -> str:
    return "a sandstorm" if (weather, terrain) == ("storm", "desert") else SKIES[weather].words


def _set(t: Table, weather: Weather, working: list[str]) -> None:
    t.game.journey = replace(t.game.journey, weather=weather, weather_day=t.game.clock.day)
    words = weather_words(weather, believed_land(t.game).terrain)
    t.say(f"The weather: {words}. {SKIES[weather].effect}".strip(), rule=RULE, working=working)


def roll_weather(t: Table) -> None:
    journey, today = t.game.journey, t.game.clock.day
    if not t.book.on("weather") or journey.weather_day == today:
        return
    lingers = journey.weather_day == today - 1 and bool(SKIES[journey.weather].effect)
    roll = t.roll("2d6")
    weather = next(key for key, each in SKIES.items() if roll.total - lingers <= each.highest)
    if believed_land(t.game).terrain == "desert" and weather != "storm":
        weather = "fair"
    _set(t, weather, [f"{roll}{', −1 after foul weather' * lingers}"])


class SetWeather(Command):
    """Choose today's weather."""

    weather: Weather

    def run(self, t: Table) -> None:
        _set(t, self.weather, [])
