"""Other ways to write a stat block's figures, put as a label and then its value."""

import re

_HAS_AC = re.compile(r"\b(?:A?AC|Armou?r Class)\b")
_LEVEL = re.compile(r"\b(?:Level|Lvl):? (\d\d?)(?=,? AC\b)")
_FIGURE_FIRST = re.compile(
    r"(?:^|(?<=[,;:-] )|(?<=[(\[]))(\d{1,3}(?:[+/-]\d\d?)?\*{0,3}) ?(HD|hp|XP)(?=[,;.)]| ?\(|$)", re.I
)
_BULLETED = re.compile(r"^([^\w\n]{0,6}(?:Attacks?|Damage)[:*]{0,5})((?:\n *[-*+•] [^\n:]{1,100}$){1,12})", re.I | re.M)
# Basic Fantasy prints a row of boxes to tick after each monster's hit points.
_HP_BOXES = re.compile(r" {0,2}[☐□❑❏▢][☐□❑❏▢ ]*(\n?(?=\d{1,3} {0,2}[☐□❑❏▢]))?")


def with_lists_run_in(text: str) -> str:
    """Attacks in bullets under their label."""
    return _BULLETED.sub(lambda found: found[1] + re.sub(r"\n *[-*+•] ", ", ", found[2])[1:], text)


def with_labels_first(text: str) -> str:
    text = _HP_BOXES.sub(lambda boxes: ", " if boxes[1] is not None else "", text)
    return "\n".join(_turned(line) if _HAS_AC.search(line) else line for line in text.split("\n"))


def _turned(line: str) -> str:
    labelled = {each.lower() for each in re.findall(r"(?i)\b(hd|hp|xp):? ?\d", line)}
    if "hd" not in labelled:
        line = _LEVEL.sub(r"HD \1", line)

    def turn(found: re.Match[str]) -> str:
        # In HD 2 (9, 4 hp) they belong to the Hit Dice.
        aside = re.search(r"\([^()]*$", line[max(0, found.start() - 200) : found.start()])
        is_own = not aside or _HAS_AC.search(aside[0] + line[found.start() : found.end() + 200].partition(")")[0])
        return f"{found[2]} {found[1]}" if is_own and found[2].lower() not in labelled else found[0]

    return _FIGURE_FIRST.sub(turn, line)
