"""A trap from the words that describe it: "Covered pit, 20' deep, opens on 1-2 on d6 (save vs. paralysis)"."""

import re
from functools import lru_cache

from rules.dice import parse
from rules.dice.printed import dice_for_range
from rules.refusal import Refusal
from rules.state.crawl import Feature
from rules.state.effects import Damage, Effect, Envenom, Impose, Kill, Power, Ruling, Targets
from rules.state.traps import CERTAIN, MOST_BONUS, PLAIN_THAC0, USUAL_CHANCE, Trap, TrapTrigger

LONGEST, MOST_DAMAGE = 2_000, 999
FALL_FEET, DEEPEST_DICE = 10, 20
UNNAMED = "A trap"

_NUMBERS = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "eight": 8, "ten": 10, "fifteen": 15}
_NUMBERS |= {"twenty": 20, "thirty": 30, "forty": 40, "fifty": 50, "sixty": 60}
_DICE = r"(?<![\w.])(?:\d{0,2}d\d{1,3}(?: ?[+-] ?\d{1,2}\b(?!d))?|\d{1,2}-\d{1,3})(?![\d%'])"
_AMOUNT = rf"(?:{_DICE}|(?<![\w.+-])\d{{1,3}})"
_FEET = r"(\d{1,3})[ -]?(?:'|ft\b\.?|f[eo]{2}t)"
_SAVE = r"\bsav(?:e|es|ing)\b|\bsv\b"
_PIT = r"\bpit(?:fall)?s?\b|trap ?door|\bshaft\b|\bchasm\b|floor (?:\w+ )?(?:collapses|gives way|opens|drops)"
_HANDLED = r"open(?:ed|ing)\b|opens? the|(?<!trap )\bdoor opens|touch|disturb|tamper|pull|lift|handle|knob|\btaken"
_GAS = r"\bgas\b|vapou?r|fumes|\bmist\b|spores"
_ATTACKS_AS = r"\b(?:attack|hit|strik)\w* as (?:an? )?(\d\d?)(?:st|nd|rd|th)?[ -]?(hd|hit di|level)"
_MISSILES = r"(?:dart|arrow|bolt|spear|javelin|spike|blade|needle)s"
# To fire a missile takes no flame.
_FIRE = r"(?<!\bto )(?<!will )\bfire\b(?! (?:at|from|out|when|if|an?)\b| \(?\d+\)? )|fireball|flam[ei]"

# The first that fits names it.
_NAMES = {
    r"needle": "A needle",
    _PIT: "A pit",
    _GAS: "A cloud of gas",
    r"\bdarts?\b": "A dart trap",
    r"\barrows?\b|crossbow": "An arrow trap",
    r"\b(?:spear|javelin)s?\b": "A spear trap",
    r"blade|scyth|guillotine|pendulum|\baxe\b": "A blade",
    r"\bblock\b|boulder|\brocks?\b|deadfall|cave-in|ceiling (?:\w+ )?(?:collaps|fall)": "Falling stone",
    r"hammer": "A hammer",
    r"\bnet\b|snare": "A net",
    r"portcullis|\bcage\b": "Falling bars",
    r"\bslide\b|chute": "A chute",
    r"\bacid": "A spray of acid",
    _FIRE: "A burst of flame",
    r"lightning|electri": "A shock",
    r"\bflash": "A flash of light",
    r"glyph|\brunes?\b|sigil": "A glyph",
    r"\bspikes?\b": "Spikes",
    r"trip ?wire": "A tripwire",
}
_SAVES = {
    "poison": r"poison|\bfort|\bcon\b|constitution",
    "death": r"death|doom|\bray",
    "wands": r"wand|device",
    "paralysis": r"paraly|petri|stone|\bhold",
    "breath": r"breath|blast|\bref(?:lex)?\b|\bdex",
    "spells": r"spell|magic|\bwill\b(?= sav| dc)|\bwis",
}
_TYPES = {
    "fire": rf"{_FIRE}|\bburn",
    "cold": r"\bcold (?:damage|dmg)|frost|freez",
    "lightning": r"lightning|electri",
    "acid": r"\bacid",
}
_CONDITIONS = {
    "asleep": r"\ba?sleep|slumber",
    "paralysed": r"paraly",
    "blind": r"\bblind",
    "unconscious": r"unconscious|knocked out|pass out",
    "petrified": r"petrified|turn(?:s|ed)? (?:\w+ )?to stone",
    "stunned": r"\bstun",
    "entangled": r"entangl|\bnet\b|restrained",
    "afraid": r"\bflee|frightened|panic",
    "entranced": r"hypnoti|hypnosis|entranced",
    "Deafened": r"\bdeaf",
}
_CATEGORY = r"(?:poison|death(?: ray)?|doom|(?:magic )?wands?|rays?|devices?|paraly\w+|petri\w+|(?:turn to )?stone|hold"
_CATEGORY += r"|(?:dragon )?breath|blasts?|spells?|magic)"
_AGAINST = rf"(?:{_SAVE})(?: throws?| rolls?)?(?: at [+-]\d)?:? (?:(?:vs?|versus|against)\.? ?)?({_CATEGORY})\b"


def _plain(words: str) -> str:
    text = words.lower().translate(str.maketrans("–—−’′", "---''", "*_"))
    text = re.sub(rf"\b(?:{'|'.join(_NUMBERS)})\b", lambda word: str(_NUMBERS[word[0]]), text)
    return " ".join(text.split())


def _first_of(patterns: dict[str, str], text: str) -> str:
    return next((key for key, pattern in patterns.items() if re.search(pattern, text)), "")


def _dice(printed: str) -> str:
    """Nothing, if it is not a roll that a trap could make."""
    dice = printed.replace(" ", "")
    if span := re.fullmatch(r"(\d+)-(\d+)", dice):
        dice = dice_for_range(int(span[1]), int(span[2])) if int(span[1]) < int(span[2]) else "0"
    dice = "1" * dice.startswith("d") + dice
    try:
        return dice if 0 < parse(dice).term.bounds()[1] <= MOST_DAMAGE else ""
    except Refusal:
        return ""


def _name(words: str, text: str) -> str:
    label = re.match(r"[*_ ]*(?:trap[*_]*: *[*_]* *)?([a-z][a-z' -]{2,39})[*_]*(?::| [-–—] |$)", words.strip(), re.I)
    if label and len(label[1].split()) <= 4 and not re.fullmatch(r"trap(?:s|ped)?|note", label[1], re.I):
        return label[1][0].upper() + label[1][1:].rstrip()
    return next((name for pattern, name in _NAMES.items() if re.search(pattern, text)), UNNAMED)


def _trigger(text: str) -> TrapTrigger:
    if re.search(r"pressure|trip ?wire|\bstep(?:s|ped|ping)? on|\bwalk|\btread", text):
        return "walk"
    # A pit is only said to lie by a door or a chest, unless handling that opens it.
    if re.search(_PIT, text) and not re.search(_HANDLED, text):
        return "walk"
    if re.search(r"\b(?:chest|coffer|box|lid|casket|coffin|sarcophagus|urn|drawer|idol)\b", text):
        return "touch"
    if re.search(r"(?<!trap )(?<!trap-)\bdoors?\b|doorknob|\bhandle\b|\bgate\b", text):
        return "open"
    return "touch" if re.search(r"touch|disturb|tamper|\block\b|needle|\b(?:lifted|removed|taken)\b", text) else "walk"


def _chance(text: str) -> tuple[int, str]:
    """In 6, and the text without it. A chance to notice or to dodge it is not the chance that it springs."""
    forms = (
        r"\b(?P<some>\d)(?:[ -]in[ -]|:|/)(?P<of>\d\d?)\b(?! damage)"
        r"|\b1(?:(?: ?- ?| or | to )(?P<high>\d))? (?:on|in|out of) (?:an? )?1?d?(?P<die>\d\d?)\b"
        r"|(?:on an?|roll of) 1(?: ?- ?| or )(?P<top>[2-5])\b(?! on| in)|(?P<percent>\d{1,3}) ?%"
    )
    chances = []
    for found in re.finditer(forms, text):
        near = re.split(r"[.;,()]", text[: found.start()])[-1] + re.split(r"[.;,()]", text[found.end() :])[0]
        if not re.search(r"notic|\bspot|detect|\bfind|\bfound|disarm|avoid|disease|to hit", near):
            some = int(found["some"] or found["high"] or found["top"] or found["percent"] or 1)
            sides = 100 if found["percent"] else int(found["of"] or found["die"] or 6)
            chances.append(min(CERTAIN, max(1, round(6 * some / max(1, sides)))))
    is_sure = re.search(r"\balways\b|automatically (?:trig|spr)", text)
    return next(iter(chances), CERTAIN if is_sure else USUAL_CHANCE), re.sub(forms, "", text)


def _attack(text: str) -> int | None:
    """Its bonus, however the edition puts it."""
    if found := re.search(r"([+-]\d\d?) to hit|\b(?:attack(?: bonus| roll)?|atk|ab|to hit):? ([+-]\d\d?)\b", text):
        bonus = int(found[1] or found[2])
    elif found := re.search(r"\bthac[0o]:? (\d\d?)\b", text):
        bonus = PLAIN_THAC0 - int(found[1])
    elif found := re.search(_ATTACKS_AS, text):
        above_first = max(0, int(found[1]) - 1)
        bonus = above_first * 2 // 3 if found[2] == "level" else above_first
    else:
        return None
    return max(-MOST_BONUS, min(MOST_BONUS, bonus))


def _save(text: str) -> str:
    if named := re.search(_AGAINST, text):
        return _first_of(_SAVES, named[1])
    if not (found := re.search(rf"(?:\w+ )?(?:{_SAVE})(?: \w+)?|\bdex\w* (?:check|test|roll)|\breflex\b", text)):
        return ""
    by_nature = {"poison": r"poison|venom|\bgas\b", "spells": r"magic|spell|glyph|\brune|teleport", "breath": r"spray"}
    return _first_of(_SAVES, found[0]) or _first_of(by_nature, text) or "paralysis"


def _damage(text: str) -> list[str]:
    # After an armour class, hit points are the trap's own.
    text = re.sub(r"\bac \d\d?(?: ?[(\[]\d\d?[)\]])?,? \d{1,3} ?hp\b", "", text)
    unit = r"(?:points?|pts?|hp|hit points?|dam+age|dmg|dam)\b"
    stated = rf"({_AMOUNT}) ?(?:[a-z]+ ){{0,2}}?{unit}|(?:damage|dmg)(?: of| is|:)? \(?({_DICE})"
    other = rf"(?! ?(?:round|turn|minute|hour|day|week|f[eo]{{2}}t|ft|[cseg]p|{_MISSILES}))"
    implied = rf"(?:\b(?:for|takes?|taking|suffers?|deal(?:s|ing)?|doing|does|inflicts?|or) |[(,] ?)({_DICE}){other}"
    found = [
        each for each in re.finditer(stated, text) if not re.search(rf"\d (?:{_MISSILES}|f[eo]{{2}}t|ft|rou)", each[0])
    ]
    found = found or list(re.finditer(implied + r"(?= ?(?:[).,;]|$|each|and|if|unless|to))", text))
    rolls = [dice for each in found if (dice := _dice(each[each.lastindex or 0]))][:3]
    volley = re.search(rf"({_AMOUNT})\)? (?:[a-z-]+ ){{0,2}}{_MISSILES}\b.*\b(?:each|apiece|per)\b(?! round)", text)
    if rolls and volley and (count := _dice(volley[1])):
        rolls[0] = _dice(f"({count})*({rolls[0]})") or rolls[0]
    return rolls


def _fall(text: str) -> str:
    """A die for each ten feet. A pit of no stated depth is ten feet deep."""
    deep = rf"{_FEET}[ -]deep|(?:fall|drop|plunge|plummet)\w* (?:of |down )?{_FEET}|{_FEET} (?:fall|drop)"
    found = re.search(deep, text) or re.search(rf"(?<!x)(?<!x ){_FEET} (?:(?!wide|square|long)\w+ )?pit", text)
    if not found and not re.search(_PIT, text):
        return ""
    feet = int(found[found.lastindex or 0]) if found else FALL_FEET
    return f"{min(DEEPEST_DICE, feet // FALL_FEET)}d6" if feet >= FALL_FEET else ""


def _duration(text: str) -> str:
    found = re.search(rf"({_AMOUNT}) (round|minute|turn|hour|day)s?\b", text)
    number = _dice(found[1]) if found else ""
    return f"{number} {found[2]}{'s' * (number != '1')}" if found and number else ""


def _harm(text: str, save: str) -> list[Effect]:
    rolls, fall = _damage(text), _fall(text)
    # Dice that are given for spikes come on top of the fall. Any others are the fall's own.
    if fall and (not rolls or (len(rolls) == 1 and re.search(r"\b(?:additional|extra|further|plus)\b", text))):
        rolls.insert(0, fall)
    if re.search(r"\bhalf\b|halve", text) and save:
        return [Damage(dice, _first_of(_TYPES, text), on_save="half") for dice in rolls]
    # A save against poison that is called for after a wound does not take the wound back.
    wound, saved = re.search(_DICE, text), re.search(_SAVE, text)
    if save == "poison" and saved and (fall or (wound and wound.start() < saved.start())):
        first = [Damage(dice, _first_of(_TYPES, text), on_save="full") for dice in rolls[:1]]
        return [*first, *(Damage(dice) for dice in rolls[1:])]
    return [Damage(dice, _first_of(_TYPES, text)) for dice in rolls]


def _power(words: str, text: str) -> Power:
    save, outcome = _save(text), re.sub(_AGAINST + rf"(?: ?(?:or|/) ?{_CATEGORY}\b(?! for))?", "save", text)
    bonus = re.search(
        rf"(?:{_SAVE})(?:vs\.|[^.;]){{0,30}}?(?<!\w)([+-][1-6])\b(?! to hit)|([+-][1-6]) (?:\w+ ){{0,3}}sav", text
    )
    modifier = int(bonus[1] or bonus[2]) if bonus else 0
    effects = _harm(text, save)
    if condition := _first_of(_CONDITIONS, outcome):
        effects.append(Impose(condition, duration=_duration(text)))
    kills = re.search(
        r"\bor (?:\w+ ){0,2}(?:die|death|killed|slain)\b|\b(?:lethal|deadly|fatal) (?:poison|gas)", outcome
    )
    is_poison = save == "poison" or bool(re.search(r"poison|venom", outcome))
    # Where a gas has dice and no save, the dice are all that it does.
    if effects and not (save or kills) and re.search(_GAS, text):
        is_poison = False
    only_wounds = all(each.on_save == "full" or not save for each in effects) and not condition
    if "harmless" in text and not effects:
        save, is_poison = "", False
    elif is_poison and (kills or only_wounds):
        # The campaign's rule for poison calls for its own save.
        onset = _duration(late[0]) if (late := re.search(r"\b(?:die|death) (?:in|within|after) .*", outcome)) else ""
        is_own = save in ("poison", "death") and (not effects or only_wounds)
        effects.append(Envenom(onset, modifier * is_own))
        save = "" if is_own else save
    elif kills:
        effects.append(Kill())
    if not effects or re.search(
        r"teleport|chute|\bslide|alarm|summon|releases? an? |(?:per|each|every) round|damage for \d", text
    ):
        effects.append(Ruling(text=words[:400]))
    everyone = r"\b(?:all|everyone|everybody|anyone) (?:\w+ )?(?:in|within|inside)\b|\bfills?\b|radius|multiple targets"
    return Power(
        name=_name(words, text),
        text=words,
        targets=Targets(who="some" if re.search(everyone, text) else "one"),
        save=save,
        save_modifier=modifier * bool(save),
        tags=("poison",) * (save == "poison" and all(each.on_save != "full" for each in effects))
        + ("magic",) * (save == "spells"),
        effects=tuple(effects),
    )


@lru_cache(maxsize=1_024)
def read_trap(words: str) -> Trap:
    """It serves both games. What has no figures is left to the GM, who keeps the words."""
    words = " ".join(words.split())[:LONGEST]
    chance, text = _chance(_plain(words))
    resets = bool(re.search(r"(?<!not )(?<!n't )(?<!no )(?<!manual )\bre-?(?:sets?|arms?)\b(?! manual)", text))
    return Trap(power=_power(words, text), trigger=_trigger(text), chance=chance, resets=resets, attack=_attack(text))


def trap_feature(feature_id: str, words: str) -> Feature:
    """Players who find it are told only what it is, as the words may hold its dice."""
    trap = read_trap(words)
    return Feature(feature_id, "traps", trap.power.name, trap=trap)


def trap_of(feature: Feature) -> Trap:
    return feature.trap or read_trap(feature.text)


def is_vague(trap: Trap) -> bool:
    """Its words do not say what kind it is, nor give it any figures."""
    named = any(re.search(pattern, _plain(trap.power.text)) for pattern in _NAMES)
    return not named and all(isinstance(each, Ruling) for each in trap.power.effects)


def is_same_trap(one: Trap, other: Trap) -> bool:
    """Whether two accounts of a trap in one room could be of the same trap."""
    texts = [_plain(each.power.text) for each in (one, other)]
    kinds = {next((name for pattern, name in _NAMES.items() if re.search(pattern, text)), "") for text in texts}
    is_quoted = texts[0][:60] in texts[1] or texts[1][:60] in texts[0]
    return is_quoted or len(kinds) == 1 or (one.trigger == other.trigger and (is_vague(one) or is_vague(other)))
