"""What the editor calls things, and which it shows first. Whatever is not listed still appears, by its own name."""

from rules.effects.describing import TRIGGERS
from rules.effects.kinds.condition import ENDINGS

# By field, then by value.
CHOICES: dict[str, dict[str, str]] = {
    "trigger": TRIGGERS,
    "who": {"one": "One creature", "self": "Its user", "some": "Several creatures", "none": "No creature"},
    "when": {"now": "At once", "each_round": "Each round", "at_end": "When it ends"},
    "on_save": {"none": "Nothing happens", "half": "Half", "full": "It still happens", "only": "Only then"},
    "ends": {key: words.capitalize() for key, words in ENDINGS.items()},
    "per": {"ever": "Lifetime"},
    "how": {"less_a_die": "1 less for each die", "more_a_die": "1 more for each die"},
}
COMMON_KINDS = ("damage", "heal", "condition", "modifier", "ruling")
# The fields that are not folded away. Any other kind of effect shows its first three.
COMMON_FIELDS = {
    "power": ("name", "trigger", "who", "save", "duration", "uses", "per"),
    "damage": ("dice", "type", "per_level", "when"),
    "heal": ("dice", "when"),
    "condition": ("condition",),
    "modifier": ("attack", "damage", "defence", "saves"),
}
# The headings under which a power's folded fields stand. One that is not listed comes before them.
GROUPS = {
    "Whom it can affect": "most hit_dice only never least_hd most_hd lone_hd with_user below_half once_a_day",
    "Area": "shape size width range catches",
    "The save": "save_modifier lone_save_modifier willing",
    "How often": "uses per shares free band chance ask",
    "Which blows set it off": "attacks unless hits natural margin",
}
# Fields and kinds of effect that the 3d6 game has no figure for.
BX_ONLY = {"natural", "margin", "armour_class", "morale", "carries", "per_level", "hit_dice"}
BX_ONLY |= {"least_hd", "most_hd", "lone_hd", "strength", "hits", "saves_above", "thac0", "trained"}
BX_ONLY |= {"feet_a_level", "above_level"}
BX_KINDS = {"spell", "spells", "missiles", "drain", "divide", "save_again", "heroism", "alignment", "store_spells"}
# What that game, which has no levels, says in place of a label, a hint or a choice.
IN_THREE_D6 = {
    "Dead at most, days a level": "Dead at most, days",
    "Dice, or “level” for a Hit Die a level": "A number or dice",
    "Level": "The stronger magic",
}
# An example for an empty box.
EXAMPLES = {
    "duration": "such as 3 rounds",
    "type": "such as fire",
    "most": "a number or dice",
    "never": "such as undead",
    "tags": "such as magic, fear",
    "only": "such as undead",
    "attacks": "such as bite",
    "to": "such as fire, sleep",
    "of": "such as poison",
}
# Suggested besides what the book's own entries use.
_HARMS = ("fire", "cold", "lightning", "acid", "poison")
_KINDS = ("person", "monster", "living")
SUGGESTED = {
    "type": _HARMS,
    "duration": ("1 round", "3 rounds", "1d6 rounds", "1 turn", "6 turns", "1 day"),
    "tags": ("magic", "fear", "charm", "sleep", *_HARMS),
    "to": ("harm", "melee", "missile", "fear", "charm", "sleep", *_HARMS),
    "of": ("poison", "fear", "sleep", "blindness"),
    "only": _KINDS,
    "never": _KINDS,
    "against": ("melee", "missile", *_KINDS),
}
