"""Game time, in seconds since the first dawn."""

from msgspec import Struct

MINUTE = 60
TURN = 10 * MINUTE
HOUR = 6 * TURN
DAY = 24 * HOUR
DAWN_HOUR = 6


class Clock(Struct):
    token: str = "start"
    now: int = 2 * HOUR
    owed: int = 0  # time that was to pass when something interrupted

    @property
    def day(self) -> int:
        return self.now // DAY + 1

    @property
    def time(self) -> str:
        minutes = (self.now + DAWN_HOUR * HOUR) % DAY // MINUTE
        return f"{minutes // 60:02}:{minutes % 60:02}"
