"""Log entries. Each one names its audience."""

from typing import Literal

from msgspec import Struct

Kind = Literal[
    "chat", "whisper", "nudge", "post", "roll", "hit", "miss", "fall", "heal", "round", "edit", "event", "undo"
]


class Audience(Struct, frozen=True):
    everyone: bool = False
    gm: bool = False
    seats: tuple[str, ...] = ()

    @property
    def is_secret(self) -> bool:
        return not self.everyone and not self.seats


EVERYONE = Audience(everyone=True)
GM_ONLY = Audience(gm=True)


class GameTime(Struct, frozen=True, omit_defaults=True):
    day: int
    time: str
    date: str = ""  # as the calendar named that day, if it had months

    @property
    def words(self) -> str:
        return f"{self.date or f'Day {self.day}'}, {self.time}"


class InlineRoll(Struct, frozen=True):
    typed: str  # as it stands in the post's text
    name: str
    result: str
    working: str


class Wording(Struct, frozen=True):
    markdown: str
    at: str


class Post(Struct, omit_defaults=True):
    """What a post has beyond its plain words. Its times are ISO 8601."""

    markdown: str
    seat: str
    author: str
    in_character: bool = False
    portrait: str = ""
    emblem: str = ""
    rolls: list[InlineRoll] = []
    edited: str = ""  # or removed
    earlier: list[Wording] = []
    removed_by: str = ""

    def may_be_removed_by(self, seat: str, *, gm: bool) -> bool:
        """Without its words, a bad roll would no longer be for anything."""
        return gm or (seat == self.seat and not self.rolls)


class Entry(Struct, kw_only=True, omit_defaults=True):
    id: str = ""
    audience: Audience
    kind: Kind
    text: str
    speaker: str = ""
    result: str = ""
    rule: str = ""
    working: list[str] = []
    # Working that only the GM reads, whoever else sees the entry.
    secret: list[str] = []
    # Says in words who a private line is for.
    aside: str = ""
    # The creature whose history this belongs to.
    about: str = ""
    # The hit points that it gained or lost, only where the text gives that number.
    hp_change: int | None = None
    # The attacker, on an attack that can be retargeted.
    attacker: str = ""
    # Worth telling in the evening's recap.
    story: bool = False
    # Given as it is logged. Format 1 kept none.
    game_time: GameTime | None = None
    post: Post | None = None
