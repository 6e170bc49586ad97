"""The names by which a key may call a creature."""

import re
from functools import cache, lru_cache

from rules.bx.tables import stat_blocks
from vtt.readers.adventures.contents.words import word_set
from vtt.readers.monsters.naming import singular

# After a creature's name, these say which of them it is: "goblin archers".
ROLES = word_set(
    """archer assassin bodyguard boss brute captain champion chief chieftain child cook cultist elder female fighter
    guard guardian hunter jailer king knight leader lieutenant lookout lord mage male matriarch miner priest priestess
    prisoner queen raider rider scout sentry sergeant servant shaman slave soldier sorcerer spearman thug warlord
    warrior witch wizard worker alchemist cub pup hatchling whelp youngling
    apprentice familiar hermit minion sniper thrall torturer veteran"""
)
# The bestiary has no figures under these names, or several sets.
UNLISTED = word_set(
    """alligator ant ape archer assassin badger bear beetle bodyguard cannibal cat crawler cultist demon devil dog
    dragon drake eagle eel elemental frog fungus ghast ghost giant golem guard hag horror hound hyena imp jackal
    knight lich lizard mastiff mercenary mimic miner monk mould ooze outlaw owl raider robber roper sentry serpent
    shark slime slug smuggler snake soldier spider thug vulture warrior wasp worm wyrm
    aboleth abomination ankheg automaton baboon banshee barghest behir beholder bulette cloaker construct crab
    darkmantle derro dinosaur drider drow duergar ettercap ettin flayer gorilla gremlin grick grimlock homunculus
    kraken lamia leech lurker mephit monkey mouther mutant myconid naga nymph octopus otyugh peryton phantom piercer
    poltergeist quasit rakshasa revenant sahuagin satyr scorpion sphinx squid tick toad trapper wyrmling xorn yeti
    dretch hermit incubus larva morlock slaad succubus
    barbarian captain chieftain cleric conjurer druid fighter henchman illusionist lieutenant mage necromancer priest
    priestess prisoner sergeant shaman slaver sorcerer sorceress thief warlock witch wizard zealot"""
)
# These are everyday words too, or as often mean remains.
DOUBTFUL = word_set("skeleton shadow medium noble giant horror guard warrior knight mould slime fungus mummy")
_OTHER_NAMES = {
    "black widow spider": "black_widow",
    "caveman": "neanderthal_caveman",
    "cobra": "spitting_cobra",
    "crocodile": "normal_crocodile",
    "djinn": "djinni_lesser",
    "doppleganger": "doppelganger",
    "doppelganger": "doppelganger",
    "efreet": "efreeti_lesser",
    "giant ant": "driver_ant",
    "giant bee": "killer_bee",
    "griffin": "griffon",
    "lizardfolk": "lizard_man",
    "living statue": "crystal_living_statue",
    "python": "rock_python",
    "rattlesnake": "giant_rattler",
    "viper": "pit_viper",
    "wild boar": "boar",
    "worg": "dire_wolf",
}
_IRREGULAR = {"mice": "mouse", "fungi": "fungus", "children": "child", "sentries": "sentry", "medusae": "medusa"}
_IRREGULAR |= {"mercenaries": "mercenary", "jellies": "jelly", "octopi": "octopus", "cyclopes": "cyclops"}
_IRREGULAR |= {"folk": "folk", "larvae": "larva", "liches": "lich"}
_LETTERS = re.compile(r"[^\W\d_]+")
_RESPELLED = {"ork": "orc", "mold": "mould", "gray": "grey", "specter": "spectre", "saber": "sabre"}


@lru_cache(maxsize=8_192)
def one_of(word: str) -> str:
    latin = re.sub("ae$", "a", re.sub("i$", "us", word))
    return _IRREGULAR.get(word) or (latin if latin in UNLISTED else singular(word))


def spelling(name: str) -> str:
    """The same for "Lizard Men" and "lizardman"."""
    words = map(one_of, _LETTERS.findall(name.lower()))
    return "".join(_RESPELLED.get(word, word) for word in words)


@cache
def bestiary_keys() -> dict[str, str]:
    """By spelling. A name that leaves out a size means the smallest, and "centipede" the only one that there is."""
    loose: dict[str, str] = {}
    for key, each in sorted(stat_blocks().items(), key=lambda pair: pair[1].xp):
        bare = re.sub(r"^Normal | \(.*", "", each.name)
        loose.setdefault(spelling(bare), key)
    for key, each in stat_blocks().items():
        first, _, rest = each.name.partition(" ")
        if first == "Giant":
            loose.setdefault(spelling(rest), key)
        elif rest.endswith(("Beetle", "Spider")) or each.name in ("Gecko", "Black Widow", "Fire Beetle"):
            loose.setdefault(spelling(f"giant {each.name}"), key)
    others = {spelling(name): key for name, key in _OTHER_NAMES.items() if key in stat_blocks()}
    exact = {spelling(each.name): key for key, each in stat_blocks().items() if "(" not in each.name}
    return {name: key for name, key in (loose | others | exact).items() if name != "human"}


def key_of(name: str) -> str:
    """Books also print "Beetle, Fire"."""
    family, _, sort = name.partition(",")
    return bestiary_keys().get(spelling(name)) or bestiary_keys().get(spelling(f"{sort} {family}"), "")


def titled(name: str) -> str:
    """Of one creature."""
    head, of, tail = " ".join(name.split()).partition(" of ")
    words = head.split() or [""]
    if (one := one_of(words[-1].lower())) != words[-1].lower():
        words[-1] = one
    cased = (word.capitalize() if word.islower() or word.isupper() else word for word in words)
    return " ".join(cased) + of + tail
