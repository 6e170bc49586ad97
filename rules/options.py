"""Every choice that a campaign makes, and the presets that fill them in.

The settings page, the rule reference and the engine all read this registry.
"""

from dataclasses import dataclass

PRESETS = {
    "house": "House rules: both sets of B/X house rules together",
    "mortal-wounds": "Mortal wounds: B/X with repeating wounds, bonus hits and searching again",
    "bleeding-out": "Bleeding out: B/X with six-second rounds, death saves and rescue",
    "classic": "Classic: B/X by the book, dead at 0 HP",
    "three-d6": "The 3d6 game: Body, Mind and skills, bought with points",
}


@dataclass(frozen=True)
class Option:
    key: str
    label: str
    group: str
    rule: str
    choices: dict[str, str]
    presets: dict[str, str]
    games: tuple[str, ...] = ("bx", "three-d6")

    def choices_in(self, game: str) -> dict[str, str]:
        """Where the 3d6 game has one way only, B/X has all the others."""
        only = self.presets["three-d6"] if self.fixed_in_three_d6 else ""
        if only and game == "three-d6":
            return {only: self.choices[only]}
        shared = only in (self.presets[preset] for preset in PRESETS if preset != "three-d6")
        return {key: words for key, words in self.choices.items() if shared or key != only}

    @property
    def fixed_in_three_d6(self) -> bool:
        return self.key in ("order", "zero-hp", "poison", "rest", "first-aid", "xp")


def _by_preset(values: str) -> dict[str, str]:
    """One value for every preset, or one each in the order house, mortal-wounds, bleeding-out, classic, 3d6."""
    names = ("house", "mortal-wounds", "bleeding-out", "classic", "three-d6")
    each = values.split()
    return dict(zip(names, each * len(names) if len(each) == 1 else each, strict=True))


def _choice(key: str, label: str, group: str, rule: str, values: str, choices: dict[str, str]) -> Option:
    return Option(key, label, group, rule, choices, _by_preset(values))


def _bx_choice(key: str, label: str, group: str, rule: str, values: str, choices: dict[str, str]) -> Option:
    return Option(key, label, group, rule, choices, _by_preset(values), ("bx",))


def _switch(key: str, label: str, group: str, values: str, rule: str = "") -> Option:
    return _bx_choice(key, label, group, rule or key, values, {"on": "On", "off": "Off"})


def _expedition(key: str, label: str) -> Option:
    return _choice(key, label, EXPEDITION, key, "off", {"on": "On", "off": "Off"})


EXPEDITION = "The expedition"
_M = "on on off off off"
_B = "on off on off off"
_ROUND, _ATTACKS, _HEALTH = "The round", "Attacks", "Falling, poison and healing"
_CHARACTERS, _EXPLORING, _CAMP = "Characters", "Time and exploring", "Experience and downtime"

# fmt: off
_OPTIONS = [
    _choice("game", "Game", _CHARACTERS, "", "bx bx bx bx three-d6", {"bx": "B/X", "three-d6": "3d6"}),
    _bx_choice("abilities", "Ability scores", _CHARACTERS, "creation", "3d6", {
        "3d6": "3d6 in order", "3d6-arranged": "3d6, arranged",
        "4d6": "4d6, drop the lowest, in order", "4d6-arranged": "4d6, drop the lowest, arranged"}),
    _bx_choice("ac", "Armour class shown", _CHARACTERS, "attack", "both", {
        "descending": "Descending", "ascending": "Ascending", "both": "Both, as 5 [14]"}),
    _bx_choice("encumbrance", "Encumbrance", _CHARACTERS, "encumbrance", "basic", {
        "basic": "By armour and treasure", "detailed": "By weight", "none": "Ignored"}),
    _switch("literacy", "Literacy takes a language slot", _CHARACTERS, _M, "languages"),
    _switch("planar-languages", "Planar languages", _CHARACTERS, _B, "languages"),

    _choice("round", "Length of a round", _ROUND, "round", "6 10 6 10 6", {"6": "6 seconds", "10": "10 seconds"}),
    _choice("order", "Order within a side's turn", _ROUND, "round", "free phases free phases free", {
        "free": "Move and act, in any order", "phases": "Move, missiles, spells, melee"}),
    _choice("ties", "Tied initiative", _ROUND, "round", "reroll", {
        "reroll": "Roll again", "simultaneous": "Act together"}),
    _switch("combat-movement", "Running at three times the move", _ROUND, _M),
    _switch("readied-attack", "Readied attacks", _ROUND, _B),

    _bx_choice("natural-20", "Natural 20", _ATTACKS, "bonus-hit", "bonus bonus hits hits hits", {
        "bonus": "Bonus hit", "hits": "Always hits"}),
    _switch("cover", "Cover and creatures in between", _ATTACKS, _M),
    _switch("blindness", "Fighting blind", _ATTACKS, _M),
    _switch("high-ground", "High ground", _ATTACKS, _M),
    _switch("exhaustion", "Exhaustion", _ATTACKS, _M),
    _switch("ranges", "House missile ranges", _ATTACKS, _M),
    _switch("non-proficiency", "Untrained weapons", _ATTACKS, _M),
    _switch("ammunition", "Counting ammunition", _ATTACKS, _M),
    _switch("dual-wield", "Two weapons", _ATTACKS, _B),
    _switch("defensive", "Fighting defensively", _ATTACKS, _B),
    _switch("from-behind", "Attacks from behind", _ATTACKS, _B),
    _switch("mounted", "Mounted attacks", _ATTACKS, _B),

    _choice("zero-hp", "At 0 HP", _HEALTH, "falling", "bleeding mortal bleeding dead coma", {
        "bleeding": "Bleeding out", "mortal": "Mortal wound", "dead": "Dead", "coma": "Coma"}),
    _choice("poison", "Lethal poison", _HEALTH, "venom", "drop-or-venom venom drop-or-die die damage", {
        "drop-or-venom": "Swallowed drops to 0 HP; otherwise damage by Hit Dice", "venom": "Damage by Hit Dice",
        "drop-or-die": "Swallowed drops to 0 HP; otherwise save or die", "die": "Save or die",
        "damage": "Body saves against damage"}),
    _choice("rest", "Rest", _HEALTH, "rest", "hit-die level hit-die d3 hours", {
        "hit-die": "One hit die a night, and a daily ration", "level": "1 HP per level", "d3": "1d3 for a whole day",
        "hours": "1 HP for each 8 hours"}),
    _choice("first-aid", "First aid after a fight", _HEALTH, "first-aid", "bandage bandage none none care", {
        "bandage": "1 HP", "none": "None", "care": "Half of 1d6, over an hour"}),

    _choice("searching", "Searching again", _EXPLORING, "search-again", "ladder ladder once once daily", {
        "ladder": "Each try takes longer", "once": "One try", "daily": "One try a day"}),
    _choice("traps", "Traps go off by the dice", _EXPLORING, "traps", "on", {"on": "On", "off": "Off"}),
    _switch("pace", "Careful and reckless pace, with automatic searches", _EXPLORING, _M),
    _switch("identify", "Detecting and identifying without a spell", _EXPLORING, _M),

    _bx_choice("xp", "Encounter XP", _CAMP, "xp-at-camp", "camp camp safety safety points", {
        "camp": "At camp, among each encounter's survivors", "safety": "On reaching safety, among all survivors",
        "points": "Points for deeds"}),
    _switch("treasure-xp", "1 XP for each gp of treasure", _CAMP, "on on on on off", "xp-at-camp"),
    _switch("level-up", "A new level needs a night's rest", _CAMP, _M),
    _switch("research", "Copying from a spellbook is quicker than research", _CAMP, _B),
    _switch("crafting", "Scrolls and potions at any level", _CAMP, _B),
    _switch("spellbook", "Read Magic from the start; new spells must be found", _CAMP, _B),

    _expedition("weather", "Weather"),
    _expedition("getting-lost", "Getting lost"),
    _expedition("rest-days", "Days of rest on the road"),
    _expedition("provisions", "Food and water"),
    _expedition("wilderness-encounters", "Wilderness encounters"),
    _expedition("hauling", "The stash has to be carried"),
    _expedition("appraising", "Valuables have to be appraised"),
    _expedition("pursuit", "Pursuit of those who flee"),
    _expedition("wages", "Wages and shares"),
    _expedition("upkeep", "Upkeep"),
]
# fmt: on

OPTIONS = {option.key: option for option in _OPTIONS}
WHOLE_EXPEDITION = {option.key: "on" for option in _OPTIONS if option.group == EXPEDITION}
