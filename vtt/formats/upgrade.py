"""What an upgrade is written with. It works on plain JSON, as the classes that wrote that JSON have since changed."""

from collections.abc import Callable, Iterator, MutableMapping
from typing import Any

import msgspec

# JSON text, by a thing's key.
Texts = dict[str, str]
Json = dict[str, Any]


def encode(data: Any) -> str:
    return msgspec.json.encode(data).decode()


class SavedGame(MutableMapping[str, Any]):
    """A game's things by key, such as "clock" or "creatures/3fa9", to be changed in place.

    A character also has "owners/3fa9" and "notes/3fa9". Only what is looked at is decoded.
    """

    def __init__(self, texts: Texts) -> None:
        self._texts = dict(texts)
        self._decoded: Json = {}

    def __getitem__(self, key: str) -> Any:
        if key not in self._decoded:
            self._decoded[key] = msgspec.json.decode(self._texts[key])
        return self._decoded[key]

    def __setitem__(self, key: str, thing: Any) -> None:
        self._texts[key], self._decoded[key] = "", thing

    def __delitem__(self, key: str) -> None:
        del self._texts[key]
        self._decoded.pop(key, None)

    def __iter__(self) -> Iterator[str]:
        return iter(sorted(self._texts))

    def __len__(self) -> int:
        return len(self._texts)

    def shelf(self, name: str) -> Json:
        """All the things of one kind, such as "creatures", by id."""
        return {key.partition("/")[2]: self[key] for key in self if key.startswith(f"{name}/")}

    def texts(self) -> Texts:
        return self._texts | {key: encode(thing) for key, thing in self._decoded.items()}


GameStep = Callable[[SavedGame], None]
# It changes its first argument in place, and may read the game, which is still in the old format.
Edit = Callable[[Json, SavedGame], None]


class Upgrade:
    """The steps from one format to the next. Each method that takes a step is a decorator."""

    def __init__(self) -> None:
        self.game_steps: list[GameStep] = []
        self.command_steps: list[Edit] = []
        self.entry_steps: list[Edit] = []
        self.answer_steps: list[Edit] = []

    def game(self, step: GameStep) -> GameStep:
        """It also runs on each earlier state that undo can reach, so it must roll no dice and make no random id."""
        self.game_steps.append(step)
        return step

    def command(self, step: Edit) -> Edit:
        """For an attack that is kept to be played again: its "command", its dice in "tape", its "strikes" and so on."""
        self.command_steps.append(step)
        return step

    def entry(self, step: Edit) -> Edit:
        """For each entry of the log."""
        self.entry_steps.append(step)
        return step

    def answer(self, step: Edit) -> Edit:
        """For each answer that is kept for a retry."""
        self.answer_steps.append(step)
        return step

    def of_game(self, texts: Texts) -> Texts:
        game = SavedGame(texts)
        for step in self.game_steps:
            step(game)
        return game.texts()


def edited(data: Json, steps: list[Edit], game: SavedGame) -> Json:
    for step in steps:
        step(data, game)
    return data
