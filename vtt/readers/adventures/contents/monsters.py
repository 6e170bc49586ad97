"""Who is in a room, from its stat lines and its prose together."""

from collections.abc import Mapping

from rules.bx.tables import stat_blocks
from vtt.readers.adventures.contents.creatures import DOUBTFUL, ROLES, bestiary_keys, key_of, spelling
from vtt.readers.adventures.contents.found import FoundBand
from vtt.readers.adventures.contents.mentions import mentions
from vtt.readers.adventures.contents.presence import Mention
from vtt.readers.adventures.contents.prose import Paragraph, sentences
from vtt.readers.adventures.contents.stat_lines import StatLine
from vtt.readers.numbers import dice

MOST_BANDS = 20


def read_bands(
    lines: list[StatLine], prose: list[Paragraph], elsewhere: Mapping[str, StatLine]
) -> tuple[list[FoundBand], list[str], set[str]]:
    """With what the GM should check, and the words of every creature that is named, whether it is there or not."""
    own = {**elsewhere, **{spelling(each.name): each for each in lines if each.name}}
    spoken_of = [
        (found, _is_its_title(found, paragraph, is_first=not at) if paragraph.is_heading else found.is_here)
        for at, paragraph in enumerate(prose)
        for sentence in sentences(paragraph.text)
        for found in mentions(sentence, own, paragraph.stressed)
    ]
    named = [found for found, is_here in spoken_of if is_here]
    bands: list[FoundBand] = []
    warnings: list[str] = []
    for line in lines[: MOST_BANDS + 1]:
        if not line.is_elsewhere:
            band = _with_figures(line, named, warnings)
            if not any((each.name, each.count, each.sheet) == (band.name, band.count, band.sheet) for each in bands):
                bands.append(band)
    # A creature that has a stat line is not counted again from the prose.
    lined = [each.name for each in lines]
    for found in sorted(named, key=_vagueness):
        if len(bands) > MOST_BANDS:
            break
        if not any(_is_same(found, name) for name in lined) and not any(_repeats(found, each) for each in bands):
            bands.append(_from_prose(found, own, warnings))
    if len(bands) > MOST_BANDS:
        warnings.append(f"Only the first {MOST_BANDS} kinds of monster are taken. The rest stay in the notes.")
    order = [*lined, *(each.name for each in named)]
    bands = sorted(bands[:MOST_BANDS], key=lambda each: [*order, each.name].index(each.name))
    return bands, warnings, _words(" ".join([*lined, *(found.name for found, _ in spoken_of)]))


def _is_its_title(found: Mention, heading: Paragraph, *, is_first: bool) -> bool:
    """A room called "Ogre" or "3 Ghouls" holds them. One called "Goblin Kitchen" may not."""
    is_whole = (
        is_first and found.is_known and spelling(heading.text) == spelling(found.name) and found.kind not in DOUBTFUL
    )
    return is_whole or (found.is_here and found.count not in (None, 1))


def _vagueness(found: Mention) -> tuple[bool, int]:
    """In "Four orcs sleep here. One orc has a key", there are four."""
    return not found.count, -found.count if isinstance(found.count, int) else -1_000


def _words(name: str) -> set[str]:
    return {spelling(word) for word in name.split()}


def _is_same(found: Mention, name: str) -> bool:
    """Prose says "the hounds" or "an orc" of those whose stat line says "Moor Hound" or "Orc Warden"."""
    said, lined = _words(found.name), _words(name)
    if spelling(found.name) == spelling(name) or said <= lined:
        return True
    if found.kind in ROLES:  # "two guards", who are orcs
        return True
    return spelling(name) == found.kind or (lined <= said and bool(lined))


def _repeats(found: Mention, band: FoundBand) -> bool:
    said, had = _words(found.name), _words(band.name)
    if spelling(found.name) == spelling(band.name):
        return True
    is_vague = not found.count or found.count == band.count
    return is_vague and (said <= had or found.kind in ROLES or (had <= said and found.is_plural))


def _with_figures(line: StatLine, named: list[Mention], warnings: list[str]) -> FoundBand:
    sheet = line.sheet()
    alike = [each for each in named if spelling(each.name) == spelling(line.name)]
    alike = alike or [each for each in named if spelling(each.name.split()[-1]) in _words(line.name) & ROLES]
    told = next((each.count for each in sorted(alike, key=_vagueness)), None)
    count = line.count or (len(sheet.hp) if len(sheet.hp) > 1 else told) or 1
    if not line.name:
        warnings.append("A stat line has no name before it, so it is called Monster.")
    return FoundBand(name=line.name or "Monster", count=count, key=key_of(line.name), sheet=sheet)


def _from_prose(found: Mention, own: Mapping[str, StatLine], warnings: list[str]) -> FoundBand:
    line = own.get(spelling(found.name)) or own.get(found.kind) or own.get(f"giant{found.kind}" * (not found.is_known))
    key = key_of(found.name) or bestiary_keys().get(found.kind, "")
    band = FoundBand(name=found.name, count=found.count or 1, key=key, sheet=line.sheet() if line else None)
    if band.sheet and len(band.sheet.hp) > 1:
        band.sheet.hp = []  # They were those of another room's monsters.
    if found.is_plural and not found.count:
        usual = (band.sheet and band.sheet.appearing) or (key and stat_blocks()[key].appearing)
        band.count = (usual and dice(usual)) or "1d6"
        warnings.append(f"{found.name}: the text gives no number, so {band.count} is used.")
    if not line and not key:
        warnings.append(f"{found.name} has no stat line, and is not in the bestiary.")
    elif not line and not key_of(found.name) and spelling(found.name.split()[-1]) not in ROLES:
        warnings.append(f"{found.name} has no stat line, so it takes the figures of {stat_blocks()[key].name}.")
    return band
