"""The words by which a text names each of the common powers."""

from typing import NamedTuple

from vtt.readers.monsters import power_figures as fit

_NEVER = r"(?!)"
_BLOW = r"\b(?:bit(?:e|es|ten)|sting|claw|touch|fang|tentacle|hit by|struck by|attack)"
_LOOK = r"\bgaz|\blook(?:s|ing) (?:at|upon|into)|\bglance|\bstare"
_STONE = r"petrif|to stone"


def _near(one: str, other: str) -> str:
    return rf"(?:{one})[^.]{{0,80}}(?:{other})|(?:{other})[^.]{{0,80}}(?:{one})"


class Sign(NamedTuple):
    """How a common power shows in a text."""

    key: str
    title: str  # enough in a heading or beside an attack's damage
    prose: str  # needed anywhere else
    fitted: fit.Fit = fit.as_it_is
    unless: str = _NEVER
    brings: tuple[str, ...] = ()  # other common powers that go with it
    by_text_too: bool = False  # its `title` is matched to a heading and its text together
    rides: tuple[str, ...] = ()  # the likeliest attacks to carry it, where the text names none

    @property
    def word(self) -> str:
        """What is in its name, in any monster that has it."""
        return self.key.removesuffix("ness")


SIGNS = (
    Sign(
        "breath",
        r"\bbreath\b",
        r"breath weapon|breathes? (?:out )?(?:a \w+ of )?(?:fire|flame|frost|cold|acid|gas|lightning)",
        fit.breath,
        r"(?:holds?|for) (?:\w+ )?breath",
    ),
    Sign(
        "gaze",
        _near(_LOOK, _STONE),
        _near(_LOOK, _STONE),
        fit.saved_against,
        brings=("averted eyes", "mirror", "reflection"),
        by_text_too=True,
    ),
    Sign("petrification", _STONE, _near(_BLOW, _STONE), unless=rf"{_LOOK}|breath"),
    Sign(
        "poison",
        r"poison|venom",
        _near(r"\b(?:bit(?:e|es|ten)|sting|fang)", r"poison|venom"),
        fit.poison,
        r"breath|disease|infect|^\W*blind",
        rides=("sting", "bite"),
    ),
    Sign(
        "paralysis",
        r"paraly",
        _near(_BLOW, r"paraly[sz](?:e|ing)|caus\w+ paraly"),
        fit.saved_against,
        r"poison|venom|terror|\bgaze|\bstun|unconscious|\bdeath",
    ),
    Sign(
        "energy drain",
        r"(?:energy|level|life) drain|drains? (?:\w+ )?levels?",
        r"energy drain|(?:drain|lose)s? \d (?:\w+ ){0,2}levels?",
        fit.drain,
    ),
    Sign(
        "strength drain",
        r"(?:strength|str) drain|drains? (?:\d )?str",
        r"(?:drain|lose)s? \d (?:points? of )?str(?:ength)?\b",
    ),
    Sign(
        "blood drain",
        r"blood (?:drain|suck)|(?:drain|suck)s? blood",
        r"(?:drain|suck)\w* (?:[\w']+ ){0,2}blood",
        fit.each_round,
    ),
    Sign("constriction", r"constrict|squeeze", r"\bconstricts?\b", fit.each_round, r"vessel|ship|boat|through"),
    Sign("swallow", r"swallow", r"swallow[^.]{0,80}\bwhole", fit.swallow, rides=("bite",)),
    Sign("hug", r"\bhug", r"\bhugs?\b[^.]{0,60}damage", fit.hug),
    Sign("disease", r"disease", _near(r"\bbite", r"disease"), fit.disease, r"lycanthrop", rides=("bite",)),
    Sign("lycanthropy", r"lycanthropy", r"(?:contract|infect)\w* (?:with )?lycanthropy"),
    Sign("blindness", r"blind(?:ness|ing|s)\b", _NEVER, fit.saved_against),
    Sign("stun", r"\bstun", r"or (?:be )?stunned", fit.saved_against),
    Sign("rust", r"\brust(?:s|ing)?\b", r"metal[^.]{0,80}(?:to rust|rusts)\b"),
    Sign("charm", r"\bcharm(?!ed)", r"or (?:be|become) charmed", fit.saved_against),
    Sign(
        "regeneration",
        r"regenerat",
        r"(?<!not )regenerat(?:es?|ion)\b|not regenerate[^.]{0,40}(?:damage|wounds)",
        fit.regeneration,
    ),
    Sign(
        "surprise",
        r"surpris.{0,200}\b(?:1-[2-5]|[2-5][- ]in[- ]6)",
        r"surpris(?:es?|ing) (?:\w+ ){0,5}(?:1-[2-5]|[2-5][- ]in[- ]6)\b",
        fit.surprise,
        r"only surprised",
        by_text_too=True,
    ),
    Sign("charge", r"\bcharg.{0,200}double", _near(r"\bcharg(?:e|es|ing)\b", r"double damage"), by_text_too=True),
    Sign("trample", r"(?:trampl|stampede).{0,200}\+4", _NEVER, by_text_too=True),
    Sign("swoop", r"swoop.{0,200}double", _near(r"\bswoop", r"double damage"), by_text_too=True),
    Sign("magic resistance", r"(?:magic resistance|save bonus).{0,200}\+2\b", _NEVER, by_text_too=True),
)
