"""The words that tell of a room's traps and secret doors."""

import re

from vtt.readers.adventures.contents.prose import Paragraph, sentences

MOST_FEATURES, LONGEST_FEATURE = 10, 500
_TRAP = re.compile(
    r"\b(?:booby.?)?traps?\b(?![ -]?doors?)(?<!to trap)|\b(?:is|are|been|also|and|,|door|chest|lock|lid) trapped\b"
    r"(?! (?:here"
    r"|in(?! \w+ ways)|inside|under|beneath"
    r"|behind|within|between)\b)|\btrapped (?:with|stair|hall|corridor|chest|door|lock|floor|step"
    r"|hatch|lid|box|coffer|altar|lever|passage|sarcophagus)"
    r"|\btrip\w*\W?(?:the )?(?:wire|cord"
    r"|line)|\bpressure.?plate"
    r"|\b(?:covered|concealed|hidden|spiked|camouflaged) pits?\b|\bpoison(?:ed|ous)? (?:\([^()]{1,20}\) )?"
    r"(?:needle|dart|gas)|\bdeadfall|\btriggers? (?:[\w-]+ ){1,3}spell\b"
    r"|\bpitfall|\(trapped\b|^trapped[:.]|\btriggers an? "
    r"(?!(?:\w+ ){0,2}(?:secret|door|encounter|check|memory|vision))",
    re.I,
)
_MECHANISM = re.compile(
    r"\b(pit|floor(?= (?:\w+ ){0,6}(?:gives way|collapses))|needle|dart|gas|blade|scythe|spear|javelin|arrow|bolt"
    r"|block|boulder|net|chute|ceiling|glyph|rune|ward|"
    r"portcullis|acid|flame|spike|alarm|hammer|pendulum|lightning)s?\b",
    re.I,
)
_SET_OFF = re.compile(
    r"\b(?:trigger\w*|steps? on|stepping|touch\w*|open(?:s|ed|ing)|to open|tamper\w*|disturb\w*|"
    r"collapses?|gives? way|falls?|"
    r"releases?|shoots?|swings?|springs?|drops?)\b",
    re.I,
)
_HARM = re.compile(
    r"\bsav(?:e|es|ing)\b(?! for (?!half))|\d?d\d+(?:[+-]\d+)?\)?(?: \w+){0,3} (?:damage|dmg|hp)\b|\bdamage\b"
    r"|\(\d+d\d+|\bor die\b",
    re.I,
)
_CAUSES = re.compile(r"\b(?:triggers?|causes?) an? ")
# Talk of traps, and traps as goods.
_ONLY_MENTIONED = re.compile(
    r"\b(?:for|find|finding|detect|remove|about|knows?(?: of)?|wary of|beware(?: of)?|warns? \w* ?of"
    r"|map of|fears?|expect\w*|making|building|repairing|designs of|plans of)"
    r" (?:(?:the|all|any|an?|some|other) ){0,2}(?:\w+ )?traps?\b(?!:)"
    # "The" trap, with no word of where it is, was told of in another room.
    r"|\b(?:lur|lead|driv|push|herd|draw|chas|trick)\w* (?:\w+ ){1,3}(?:into|onto|to|towards?)"
    r" the (?:\w+ ){0,2}trap\W*$"
    r"|\btrap[- ](?:maker|making|parts|components|kit|finding)|\b(?:mouse|rat|lobster|fish|eel|crab) ?traps?\b",
    re.I,
)
_CHANCE = re.compile(r"\b\d[- ]in[- ]6\b|\b\d(?:-\d)? on (?:a )?1?d6|\d\d?%|\bdisarm|\bdisabl|\btrigger|\bdeep\b", re.I)
_DENIED = re.compile(
    r"\b(?:no|not|never|nor|isn't|aren't|free of) (?:\w+ ){0,2}(?:trap|secret|hidden|concealed)|\buntrapped"
    r"|\b(?:already|long since|been) (?:sprung|disarmed|triggered)(?! *,)|\bsprung (?:\w+ )?trap|\btraps?: none"
    r"|\btrap (?:that |which )?(?:was|is) (?:\w+ )?(?:destroyed|broken|jammed)",
    re.I,
)
_ELSEWHERE = re.compile(r"\btraps? (?:at|in|from) (?:room |area |#)?[A-Z]?\d+\b|\bopens in (?:room |area |#)?[A-Z]?\d")
_OTHER_LABEL = re.compile(r"(?!trigger|effect|damage|sav|detect|disarm|chance|fall|if |when )[\w ]{1,25}:", re.I)
_REFERS_BACK = re.compile(r"\b(?:the|this|these|that|both of the) (?:[\w-]+ ){0,2}traps?\b", re.I)
_SECRET = re.compile(
    r"\b(?:secret|concealed|hidden|false|illusory|disguised)(?:,? [\w-]+)?? (?P<way>(?:trap.?)?door|doorway"
    r"|passage(?:way)?|"
    r"tunnel|panel|hatch|stair(?:case|way)?|entrance|exit|compartment|wall(?<=y wall)|wall(?<=e wall))s?\b"
    r"|\b(?:trap.?door|door|passage|hatch|tunnel)\b(?: \w+){0,4} (?:is|are) (?:[\w-]+ )?(?:secret|concealed|hidden)\b"
    r"|\b(?:conceals?|hides?) an? (?:[\w-]+ ){0,2}(?:trap.?door|door|passage|tunnel|stair\w*|hatch)\b",
    re.I,
)
_TRAP_BOX = re.compile(r"\[![\w -]{1,30}\][+-]? *traps?\b(?![ -]?door)[ :-]*|\[!traps?\][+-]? *", re.I)
_DOOR_BOX = re.compile(r"\[![\w -]{1,30}\][+-]? *(?:secret|hidden|concealed) door\b[ :-]*", re.I)
_WALL = re.compile(r"\b(?:north|south|east|west)[a-z-]{0,8} wall\b", re.I)
_WAY = re.compile(r"\b(trap.?door|door|passage|tunnel|panel|hatch|stair|entrance|exit|compartment)", re.I)
_WHERE = re.compile(
    r"\b(?:(?i:behind|under|beneath) (?:the|an?)(?: (?!(?:is|are|lies|to|in|of|and|that|which|with)\b|\w+s (?:an?|the"
    r"|to)\b)[a-z-]+){1,3}"
    r"|(?i:[io]n the (?:(?:north|south|east|west)[a-z-]{0,8} (?:wall|corner)|floor|ceiling)))\b"
)


def _callouts(prose: list[Paragraph], title: re.Pattern[str]) -> tuple[list[tuple[str, list[str]]], list[Paragraph]]:
    """Each box with such a title, as the rest of that title and its bullets, and then the prose without them."""
    boxes: list[tuple[str, list[str]]] = []
    rest, is_inside = [], False
    for paragraph in prose:
        if paragraph.is_quoted and (found := title.match(paragraph.text)):
            name, _, said = paragraph.text[found.end() :].partition("\n")
            boxes.append((name.strip(), [said] * bool(said)))
            is_inside = True
        elif is_inside := is_inside and paragraph.is_quoted and not paragraph.text.startswith("[!"):
            boxes[-1][1].append(paragraph.text)
        else:
            rest.append(paragraph)
    return boxes, rest


def _run_together(bullets: list[str]) -> str:
    return " ".join(" ".join(each.split()).removesuffix(".") + "." for each in bullets)


def read_traps(prose: list[Paragraph]) -> list[str]:
    """Where a trap has a box of its own, prose that tells of no harm is only speaking of that one."""
    boxes, rest = _callouts(prose, _TRAP_BOX)
    boxed = [": ".join(filter(None, (name, _run_together(bullets)))) for name, bullets in boxes]
    traps = [*filter(None, boxed), *(each for each in _traps_in(rest) if not boxes or _HARM.search(each))]
    return [_cut(each) for each in traps[:MOST_FEATURES]]


def _traps_in(prose: list[Paragraph]) -> list[str]:
    """A trap's words run on through the sentences that give its chance, its save and its damage."""
    traps: list[str] = []
    is_titled = any(each.is_heading and re.search(r"(?i)\btrap(?:s|ped)?\b(?! ?door)", each.text) for each in prose[:1])
    for paragraph in filter(_is_for_the_gm, prose):
        since = 1 if paragraph.is_item or is_titled else 3
        for sentence in sentences(paragraph.text):
            since += 4 if paragraph.is_item and _OTHER_LABEL.match(sentence) else 1
            if _DENIED.search(sentence) or _ELSEWHERE.search(sentence):
                continue
            harms = _HARM.search(sentence)
            if not harms and _ONLY_MENTIONED.search(sentence) and not _TRAP.search(_ONLY_MENTIONED.sub("", sentence)):
                continue
            signs = (harms, _SET_OFF.search(sentence), is_titled or _CAUSES.search(sentence))
            is_device = _MECHANISM.search(sentence) and sum(map(bool, signs)) > 1
            if _TRAP.search(sentence) or is_device:
                if traps and not _is_another(sentence, traps[-1]):
                    traps[-1] += f" {sentence}" * bool(since <= 3 or harms)
                else:
                    traps.append(sentence)
                since = 0
            elif traps and ((harms and (since <= 3 or is_titled)) or (since <= 2 and _CHANCE.search(sentence))):
                traps[-1] += f" {sentence}"
                since = 0
            elif traps and since == 1 and not _MECHANISM.search(traps[-1]) and not _HARM.search(traps[-1]):
                traps[-1] += f" {sentence}"
    return traps


def _is_for_the_gm(paragraph: Paragraph) -> bool:
    """Boxed text gives nothing away, but some authors box their notes too."""
    is_note = _HARM.search(paragraph.text) or re.match(r"(?i)\W*(?:trap|secret|hidden|gm|dm|referee|!)", paragraph.text)
    return not paragraph.is_heading and (not paragraph.is_quoted or bool(is_note))


def _is_another(sentence: str, trap: str) -> bool:
    new, old = ({each.lower() for each in _MECHANISM.findall(text)} for text in (sentence, trap))
    if re.match(r"(?i)traps?:", sentence) or re.search(r"(?i)\b(?:another|second) (?:\w+ ){0,2}trap", sentence):
        return True
    is_named = _TRAP.search(sentence) and not _REFERS_BACK.search(sentence)
    return bool(new and old and new.isdisjoint(old) and (is_named or _HARM.search(trap)))


def read_secret_doors(prose: list[Paragraph]) -> list[str]:
    """What each is and where, for players who find it. "The secret door" later on is the same one."""
    doors: dict[str, str] = {}
    boxes, rest = _callouts(prose, _DOOR_BOX)
    for name, bullets in boxes:
        said = _run_together([name, *bullets])
        wall = _WALL.search(said)
        doors[said] = "A secret door" + (f" in the {wall[0].lower()}" if wall else "")
    for paragraph in filter(_is_for_the_gm, rest):
        for sentence in sentences(paragraph.text):
            found = _SECRET.search(sentence)
            if not found or _DENIED.search(sentence) or _ELSEWHERE.search(sentence):
                continue
            is_new = re.search(r"(?i)\b(?:an?|another|second) (?:[\w-]+ )?$", sentence[: found.start()])
            leads = re.match(r" (?:to|in the|on the) ", sentence[found.end() :])
            if not doors or is_new or leads or not found["way"]:
                doors.setdefault(sentence, _as_found(sentence, found))
    return list(doors.values())[:MOST_FEATURES]


def _as_found(sentence: str, secret: re.Match[str]) -> str:
    """The rest of the sentence may tell of its trap, or of the room beyond."""
    way = _WAY.search(sentence, secret.start())
    where = _WHERE.search(sentence, secret.end()) or _WHERE.search(sentence)
    return f"A secret {way[1].lower() if way else 'door'}" + (f" {where[0][0].lower()}{where[0][1:]}" if where else "")


def _cut(words: str) -> str:
    """The whole of it stays in the room's notes."""
    words = re.sub(r"(?i)^traps?: ?(?=\w)", "", words)
    return words if len(words) <= LONGEST_FEATURE else words[: LONGEST_FEATURE - 1].rpartition(" ")[0] + "…"
