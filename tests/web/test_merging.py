import re
from collections import Counter
from itertools import count
from random import Random

import pytest

from vtt.actions.merging import Wording, merged

COMMON = ["the", "a", "door", "of", "and"]


def merge(base, theirs, mine):
    return merged(base, Wording("Bob", theirs), Wording("Ann", mine))


@pytest.mark.parametrize(
    ("base", "theirs", "mine", "expected"),
    [
        ("Tom sells rope.", "Old Tom sells rope.", "Tom sells rope and oil.", "Old Tom sells rope and oil."),
        ("- rope", "- rope\n- oil", "- rope\n- spikes", "- rope\n- oil\n- spikes"),
        ("A red door.", "A green door.", "A blue door.", "A ⟦Bob: green⟧ ⟦Ann: blue⟧ door."),
        ("A red door.", "A green door. Shut.", "A green door.", "A green door. Shut."),
        ("In. A red door.", "In.", "In. A tan door.", "In. ⟦Bob took this out⟧ ⟦Ann: A tan door.⟧"),
        ("Go.", "Go. Ask Tom.", "Go. Ask Tom. Then run.", "Go. Ask Tom. Then run."),
        ("Go.", "Go. Ask Tom.", "Go. Ask Tom's wife.", "Go. ⟦Bob: Ask Tom.⟧ ⟦Ann: Ask Tom's wife.⟧"),
        ("one two three", "four five six", "one ten three", "⟦Bob: four five six⟧ ⟦Ann: one ten three⟧"),
        ("It is red.", "It is tan.", "It is blue.\nGo in.", "It is ⟦Bob: tan⟧ ⟦Ann: blue⟧.\nGo in."),
        ("Owes 1,000 gp.", "Owes 2,000 gp.", "Owes 1,500 gp.", "Owes ⟦Bob: 2,000⟧ ⟦Ann: 1,500⟧ gp."),
        ("- ox\n- oil", "- ox", "- ox\n- oil (paid)", "- ox\n⟦Bob took this out⟧ ⟦Ann: - oil (paid)⟧"),
        ("Tom\nAl", "Al", "Dead: Tom\nAl", "⟦Bob took this out⟧ ⟦Ann: Dead: Tom⟧\nAl"),
        ("- a\n- b\n- c", "- a\n- c", "- a\n- b x3\n- c", "- a\n⟦Bob took this out⟧ ⟦Ann: - b x3⟧\n- c"),
        ("", "Bob's.", "Ann's.", "Bob's.\n\nAnn's."),
        ("One.\n\nTwo.", "Two.", "One.\n\nTwo.\n\nThree.", "Two.\n\nThree."),
    ],
)
def test_edits_are_merged_as_a_person_would(base, theirs, mine, expected):
    assert merge(base, theirs, mine) == expected


def _phrase(random, fresh):
    words = [random.choice(COMMON) if random.random() < 0.3 else next(fresh) for _ in range(random.randint(1, 5))]
    return [word + random.choice([" ", " ", " ", ", ", ". ", "\n", ".\n\n"]) for word in words]


def _edit(random, words, fresh):
    words = list(words)
    for _ in range(random.randint(1, 4)):
        start = random.randint(0, len(words))
        words[start : start + random.choice([0, 0, 1, 2, 6])] = _phrase(random, fresh) * (random.random() < 0.8)
    return words


def _own_words(text):
    return re.findall(r"\bw\d+\b", text)


def test_no_word_that_either_wrote_or_both_kept_is_lost():
    for seed in range(1500):
        random, fresh = Random(seed), (f"w{number}" for number in count())
        words = [word for _ in range(random.randint(0, 8)) for word in _phrase(random, fresh)]
        texts = ["".join(each).strip() for each in (words, _edit(random, words, fresh), _edit(random, words, fresh))]
        base, theirs, mine = (set(_own_words(text)) for text in texts)
        result = merge(*texts)
        found = _own_words(result)
        assert set(found) >= ((theirs | mine) - base) | (theirs & mine), seed
        assert set(found) <= theirs | mine, seed
        for text in texts[1:]:
            written = [word for word in _own_words(text) if word not in base]
            assert [word for word in found if word in written] == written, seed
        if "⟦" not in result:
            assert max(Counter(found).values(), default=1) == 1, seed
            assert not set(found) & (base - (theirs & mine)), seed
        assert merge(texts[0], texts[2], texts[2]) == merge(texts[0], texts[0], texts[2]) == texts[2]


def _list_with(lines, changes):
    return "\n".join(each for place, line in enumerate(lines) for each in changes.get(place, [line]))


def test_words_added_to_a_line_that_the_other_removed_never_land_on_another():
    for seed in range(300):
        random = Random(seed)
        bullet, end = random.choice(["", "- "]), random.choice(["", ".", ": 5 gp"])
        lines = [f"{bullet}w{number}{end}" for number in range(random.randint(2, 5))]
        place = random.randrange(len(lines))
        added = random.choice([f"{lines[place]} paid", f"paid {lines[place]}"])
        edits = [_list_with(lines, {place: each}) for each in ([], [added])]
        random.shuffle(edits)
        result = merge(_list_with(lines, {}), *edits)
        assert [_own_words(line) for line in result.split("\n") if "paid" in line] == [[f"w{place}"]], seed
