"""Where faces and ids come from."""

from dataclasses import dataclass
from random import Random
from typing import Protocol


class Stream(Protocol):
    def face(self, sides: int) -> int: ...

    def token(self) -> str: ...


@dataclass(frozen=True, slots=True)
class RandomStream:
    random: Random

    def face(self, sides: int) -> int:
        return self.random.randrange(sides) + 1

    def token(self) -> str:
        return f"{self.random.getrandbits(56):014x}"


@dataclass(frozen=True, slots=True)
class Chance:
    """Two streams, so that a secret draw never shifts what players are dealt."""

    public: Stream
    secret: Stream

    @classmethod
    def seeded(cls, seed: int | str) -> "Chance":
        return cls(RandomStream(Random(f"public {seed}")), RandomStream(Random(f"secret {seed}")))

    def stream(self, secret: bool) -> Stream:
        return self.secret if secret else self.public
