"""What a token wears: its classes, and a badge for its state and for each condition."""

from typing import NamedTuple

from rules.visibility.charts import TokenView
from rules.visibility.rows import Mark

# By a condition's key.
_ICONS = {
    "afraid": "frown",
    "asleep": "moon",
    "averting": "eye-closed",
    "blind": "eye-closed",
    "charmed": "heart",
    "concentrating": "brain",
    "controlled": "hand",
    "dancing": "music",
    "entangled": "link",
    "entranced": "heart",
    "exhausted": "battery-low",
    "held": "lock",
    "in_blackness": "eclipse",
    "in_darkness": "eclipse",
    "invisible": "circle-dashed",
    "paralysed": "lock",
    "petrified": "mountain",
    "polymorphed": "shuffle",
    "prone": "arrow-down-to-line",
    "silenced": "volume-x",
    "stunned": "zap",
    "turned": "undo-2",
    "unconscious": "bed",
    "weary": "battery-low",
}


class Badge(NamedTuple):
    words: str
    icon: str
    tone: str = ""  # a class


def token_classes(token: TokenView) -> str:
    states = {"secret": token.hidden, "down": token.down, "out": token.out}
    return " ".join(["friend" if token.is_character else "foe", *(name for name, holds in states.items() if holds)])


def _badge(mark: Mark) -> Badge:
    icon = "flask-conical" if mark.is_poison else _ICONS.get(mark.key, "sparkles")
    return Badge(mark.name, icon, "unseen" * mark.hidden)


def token_badges(token: TokenView) -> list[Badge]:
    badges = [Badge("hidden", "eye-off", "unseen")] * token.hidden
    if token.out:
        return [*badges, Badge(token.state, "skull")]
    return badges + [Badge(token.state, "droplet", "bloody")] * token.down + [_badge(each) for each in token.marks]
