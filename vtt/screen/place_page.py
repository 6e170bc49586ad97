"""A place's notes as a page for the GM: dice roll, monsters come on, rooms link, and boxed text can be read out."""

import re
from collections.abc import Iterator, Sequence
from urllib.parse import unquote

from markdown_it.token import Token
from markupsafe import Markup, escape

from rules.combat.foes import MOST_MONSTERS, AddMonsters
from rules.dice.line import read_roll
from rules.engine import system_of
from rules.exploration.places import ReadAloud, RousePlace
from rules.party.talk import Say
from rules.prep.naming import monster_called, names_of
from rules.refusal import Refusal
from rules.search_words import folded
from rules.state.adventures import Adventure
from rules.state.book import Book
from rules.state.crawl import Place
from rules.state.library import Library
from rules.table.command import Command
from vtt.screen.jinja import sends
from vtt.screen.markdown import note_tokens, tokens_html

_DICE = r"\d{0,3}d(?:\d{1,3}|%)(?: ?[+−-] ?\d{1,3}(?![\d%d]))?(?: ?[x×*] ?\d+(?:,\d{3})*)?"
_RANGE = r"\d{1,2}[-–]\d{1,3}(?= (?:points?|damage|dmg|hp|hit points|rounds|turns|hours|days|[cespg]p)\b)"
_CHANCE = r"(?<![-–])\d[ -]in[ -]\d{1,2}|(?:1[-–])?\d on (?:a )?1?d\d{1,2}|\d{1,2}%(?= chance)"
_KEY = r"(?-i:[A-Z]{0,2})\d{1,4}(?:[.-]\d{1,2})?[a-z]?"
_ONE_ROOM = rf"(?:(?:room|area|hex|location|cave|chamber|see) #?|#|→ ?){_KEY}"
_ROOMS = rf"(?:room|area|hexe|location|cave|chamber)s #?{_KEY}(?:(?:,? and |,? or |, | & | to )#?{_KEY}){{0,9}}"
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_PIECE = re.compile(
    rf"\[\[(?P<wiki>[^\[\]]{{1,120}})\]\]|(?<![\w,])(?:(?P<chance>{_CHANCE})|(?P<dice>{_DICE}|{_RANGE})"
    rf"|(?P<rooms>{_ROOMS}|{_ONE_ROOM})"
    rf"|(?P<code>(?-i:[A-Z]{{1,2}})\d{{1,3}}[a-z]?|\d{{4}}(?! ?[cespgx]p\b))|(?P<count>\d{{1,3}}(?:[-–]\d{{1,2}})?)"
    rf"|\d{{1,3}}[a-z]|(?P<word>[^\W\d_]+))(?!\w)",
    re.IGNORECASE,
)
_NUMBERED = re.compile(rf"({_KEY})(?:[.:)] | [-–—] | \()")
_NAME = re.compile(r"[ -]?[^\W\d_]+")
# The kinds of callout that describe a room. Any other may hold its trap or its treasure.
_FOR_PLAYERS = re.compile(r"|quote|cite|description|tldr|summary|abstract|read.*|boxed.*")
_LONGEST_NAME = 4
_BUTTON = Markup('<button type="button" class="{}" title="{}" {}>{}</button>')
_LINK = Markup('<a href="#places/{}" title="{}">{}</a>')


def _button(kind: str, title: str, command: Command, words: str) -> Markup:
    return _BUTTON.format(kind, title, sends(command), words)


def _roll(words: str) -> Markup:
    """What is not dice after all stays as it is written."""
    try:
        read_roll(f"/r {words}")
    except Refusal:
        return escape(words)
    return _button("rolls", "Roll in secret", Say(f"/r {words}", audience="gm"), words)


def _words_of(tokens: Sequence[Token]) -> str:
    parts = (each for token in tokens if token.children for each in (*token.children, Token("hardbreak", "br", 0)))
    words = ("\n" if each.type.endswith("break") else each.content for each in parts if each.type != "image")
    return "".join(words).strip()[:10_000]


class _Page:
    def __init__(self, place: Place | None, others: list[Place], book: Book, library: Library) -> None:
        self.place, self.bestiary = place, system_of(book).bestiary(library)
        self.names = names_of(self.bestiary)
        # Numbers start again on each level of some keys, so its own level comes first.
        self.others = sorted(others, key=lambda each: bool(place and each.level != place.level))
        self.by_number = {each.number.lower(): each for each in reversed(self.others) if each.number}

    def html(self, text: str, pictures: tuple[str, ...]) -> Markup:
        tokens = note_tokens(text)
        boxed = list(self.with_read_buttons(tokens))
        for token in tokens:
            self.enliven(token.children or [])
        return tokens_html(boxed, tuple(f"picture/{each}" for each in pictures))

    def with_read_buttons(self, tokens: list[Token]) -> Iterator[Token]:
        start = 0
        for at, token in enumerate(tokens):
            if token.type == "blockquote_open" and not token.level:
                start = at
            is_ending = token.type == "blockquote_close" and not token.level
            if is_ending and _FOR_PLAYERS.fullmatch(tokens[start].info) and (words := _words_of(tokens[start:at])):
                button = _button("small reads", "It goes into everyone's log", ReadAloud(words), "Read to the players")
                yield Token("html_block", "", 0, content=str(button))
            yield token

    def enliven(self, line: list[Token]) -> None:
        in_link = False
        for token in line:
            if token.type in ("link_open", "link_close"):
                in_link = token.type == "link_open"
                href = str(token.attrs.get("href", ":"))
                if ":" not in href and (room := self.room_called(unquote(href))):
                    token.type, token.content = "html_inline", f'<a href="#places/{escape(room.id)}">'
            elif token.type == "text" and not in_link:
                token.type, token.content = "html_inline", "".join(self.pieces(token.content))

    def room_called(self, target: str) -> Place | None:
        """By a link's target: a file's name or an anchor, which has the room's number or its title."""
        words = re.findall(r"[^\W_]+", folded(re.split(r"[/#]", target)[-1].removesuffix(".md")))
        titled = (each for each in self.others if words == re.findall(r"[^\W_]+", folded(each.name)))
        number = next((each for each in words if each not in ("room", "area", "hex")), "")
        return next(titled, None) or self.by_number.get(number)

    def link(self, room: Place | None, words: str) -> Markup:
        return _LINK.format(room.id, room.heading, words) if room and room is not self.place else escape(words)

    def pieces(self, text: str) -> Iterator[Markup]:
        done = 0
        for found in _PIECE.finditer(text):
            if found.start() >= done and (piece := self.titled(found) or self.monster(found) or self.piece(found)):
                yield escape(text[done : found.start()])
                yield piece[0]
                done = piece[1]
        yield escape(text[done:])

    def titled(self, found: re.Match[str]) -> tuple[Markup, int] | None:
        """A room by its number and its title, as in "6: False Tomb" or "6 (False Tomb)"."""
        number = _NUMBERED.match(found.string, found.start())
        if not number or not (room := self.by_number.get(number[1].lower())):
            return None
        end = number.end() + len(room.name)
        if folded(found.string[number.end() : end]) != folded(room.name):
            return None
        end += found.string[end : end + 1] == ")" and number[0].endswith("(")
        return self.link(room, found.string[found.start() : end]), end

    def piece(self, found: re.Match[str]) -> tuple[Markup, int] | None:
        if found["dice"] and found[0].startswith("D") and (room := self.by_number.get(found[0].lower())):
            return self.link(room, found[0]), found.end()
        if found["dice"] or found["chance"]:
            return _roll(found[0]), found.end()
        if found["wiki"]:
            target, _, words = found["wiki"].partition("|")
            return self.link(self.room_called(target), words or target), found.end()
        if found["rooms"] or found["code"]:
            parts = re.split(rf"\b({_KEY})\b", found[0], flags=re.IGNORECASE)
            return Markup().join(self.link(self.by_number.get(each.lower()), each) for each in parts), found.end()
        return None

    def named_at(self, text: str, start: int) -> tuple[str, int]:
        """The monster whose name begins there, and where the name ends."""
        ends = [start]
        while len(ends) <= _LONGEST_NAME and (word := _NAME.match(text, ends[-1])):
            ends.append(word.end())
        return next(
            ((key, end) for end in ends[:0:-1] if (key := monster_called(self.names, text[start:end]))), ("", 0)
        )

    def monster(self, found: re.Match[str]) -> tuple[Markup, int] | None:
        """The place's own come on by name. Any other needs a number before it, and must not have been met here."""
        word, place = (found["word"] or "").lower(), self.place
        count = found["dice"] or found["count"] or (str(_NUMBERS.index(word) + 1) if word in _NUMBERS else "")
        if not place or not (count or word) or (count.isdecimal() and not 1 <= int(count) <= MOST_MONSTERS):
            return None
        key, end = self.named_at(found.string, found.end() if count else found.start())
        if not key:
            return None
        words, name = found.string[found.start() : end], self.bestiary[key].name
        if own := [each.count for each in place.monsters if each.monster == key]:
            title = f"Bring on {name} ×{' + '.join(own)}"
            return _button("rouses", title, RousePlace(place.id, monster=key, on_map=True), words), end
        if count and key not in (*place.roused.values(), *(each.monster for each in place.memory)):
            count = count.replace("–", "-")
            return _button("rouses", f"Bring on {name} ×{count}", AddMonsters(monster=key, count=count), words), end
        return None


def place_page(place: Place, places: list[Place], book: Book, library: Library) -> Markup:
    if not place.notes and not place.pictures:
        return Markup()
    others = [each for each in places if each.adventure == place.adventure]
    return _Page(place, others, book, library).html(place.notes, place.pictures)


def adventure_page(adventure: Adventure, places: list[Place], book: Book, library: Library) -> Markup:
    return _Page(None, places, book, library).html(adventure.notes, adventure.pictures)
