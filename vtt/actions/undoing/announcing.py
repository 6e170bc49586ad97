"""Telling the table of what was undone or redone. Only those who saw a line are told, in words that they have seen."""

from rules.log import Entry

_MOST_NAMED = 12


def named(texts: list[str]) -> str:
    return " ".join(texts[:_MOST_NAMED]) + f" And {len(texts) - _MOST_NAMED} more." * (len(texts) > _MOST_NAMED)


def announcements(verb: str, lines: list[Entry]) -> list[Entry]:
    """For the lines of one step. Each of its blows is named; any other step is named by its first line."""
    blows = [each for each in lines if each.attacker]
    heads = blows or [each for each in lines if each.audience.everyone][:1] or lines[:1]
    found = []
    for audience in dict.fromkeys(each.audience for each in heads):
        seen = [each for each in heads if each.audience == audience]
        about = seen[0].about if len({each.about for each in seen}) == 1 else ""
        text = f"{verb}: {named([each.text for each in seen])}"
        found.append(Entry(audience=audience, kind="undo", text=text, about=about))
    return found
