"""What a room counts that was taken neither as a monster nor as loot. It may be a creature that nobody has heard of."""

import re

from vtt.readers.adventures.contents.creatures import one_of, spelling
from vtt.readers.adventures.contents.mentions import is_everyday, words_of
from vtt.readers.adventures.contents.prose import Paragraph, sentences
from vtt.readers.adventures.contents.words import DEFINITE, count_of, is_grammar, is_verb, word_set
from vtt.readers.text import quoted

_LONGEST_PHRASE, _MOST_TOLD = 4, 6
# After these, a number is a key, a figure or a result.
_NO_COUNT = word_set(
    """room rooms area areas hex level floor page p pg no # see on in to at for than or roll rolls take takes deal deals
    does save dc hd ac hp table x ×"""
)


def passed_over(prose: list[Paragraph], taken: str, named: set[str]) -> list[str]:
    """A warning, if any. `taken` is the text of what was found, and `named` the creatures that were judged absent."""
    known = named | {spelling(word) for word in words_of(taken)}
    phrases = [
        " ".join(words[at : at + 1 + len(name)])
        for paragraph in prose
        if not (paragraph.is_heading or paragraph.text.startswith("|"))
        for words in map(words_of, sentences(paragraph.text))
        for at in range(len(words))
        if (name := _counted(words, at))
        and known.isdisjoint(map(spelling, name[-1:]))
        and not is_everyday(name[0] if one_of(name[-1]) == name[-1] else name[-1])
        and not is_everyday(name[-1])
    ]
    if not (told := list(dict.fromkeys(phrases))):
        return []
    more = f" and {len(told) - _MOST_TOLD} more" * (len(told) > _MOST_TOLD)
    return [f"Only in the notes, and not among the monsters: {', '.join(map(quoted, told[:_MOST_TOLD]))}{more}."]


def _counted(words: list[str], at: int) -> list[str]:
    """The words of what is counted here, as far as a plural."""
    word, before = words[at], words[at - 1] if at else ""
    is_count = count_of(word) not in (None, 1) and not re.fullmatch("both|twin|score", word)
    if not is_count or before in _NO_COUNT or before in DEFINITE:
        return []
    name: list[str] = []
    for each in words[at + 1 + (words[at + 1 : at + 2] == ["of"] and word in ("pair", "trio")) :][:_LONGEST_PHRASE]:
        if is_grammar(each) or count_of(each) or (name and is_verb(each) and one_of(each) == each):
            break
        name.append(each)
        if one_of(each) != each:
            break
    return name
