"""The "Say or roll" box: chat, whispers and free rolls."""

import re
from typing import Annotated

from msgspec import Meta

from rules.company.tongues import Speak
from rules.dice.line import RollAudience, is_roll, read_roll
from rules.dice.notation import tidy
from rules.log import EVERYONE, GM_ONLY, Audience, Entry
from rules.refusal import Refusal
from rules.table.command import Command
from rules.table.table import Person, Table
from rules.table.wording import figure

_WHISPER = re.compile(r"/(?:w|whisper|msg|tell)\s+(.+)", re.I | re.S)
_TONGUE = re.compile(r'/in\s+(?:["“]([^"”]{1,60})["”]|(\S{1,60}))\s+(.+)', re.I | re.S)
_EMOTE = re.compile(r"/(?:me|em)\s+(.+)", re.I | re.S)
# Whatever looks like a command and is none must not go out as chat: it may be a mistyped whisper.
_ATTEMPT = re.compile(r"[/\\]|[!.]\s*(?:w|whisper|gm)\b", re.I)


class Say(Command):
    """Chat, whisper ("/w name words") or roll. `audience` makes the line a roll for those eyes."""

    for_players = True
    text: Annotated[str, Meta(min_length=1, max_length=2_000)]
    audience: RollAudience | None = None

    def run(self, t: Table) -> None:
        if self.audience or is_roll(self.text):
            self.roll(t)
        elif whisper := _WHISPER.fullmatch(self.text):
            _whisper(t, whisper[1])
        elif tongue := _TONGUE.fullmatch(self.text):
            Speak(tongue[1] or tongue[2], tongue[3]).run(t)
        elif emote := _EMOTE.fullmatch(self.text):
            t.entries.append(Entry(audience=EVERYONE, kind="chat", text=f"{t.actor.name} {emote[1]}"))
        elif _ATTEMPT.match(tidy(self.text)):
            raise Refusal("Nothing was sent. Try /r, /gmroll, /blindroll, /selfroll, /w name, /in Elvish or /me.")
        else:
            t.entries.append(Entry(audience=EVERYONE, kind="chat", text=self.text, speaker=t.actor.name))

    def roll(self, t: Table) -> None:
        formula, typed = read_roll(self.text)
        if typed != "public" and self.audience not in (None, typed):
            raise Refusal("Nothing was rolled: the command and the button name different eyes.")
        audience = self.audience or typed
        to, aside = _eyes(t.actor, audience)
        if audience == "blind" and not t.actor.gm:
            if self.faces:
                raise Refusal("A blind roll cannot use real dice.")
            mine = Audience(seats=(t.actor.seat,))
            text = f"{formula} {formula.label}".strip()
            t.entries.append(
                Entry(audience=mine, kind="roll", text=text, speaker=t.actor.name, result="?", aside=aside)
            )
        roll = t.roll(formula, secret=to.is_secret, own=True)
        result = figure(roll.total) if roll.passed is None else "Success" if roll.passed else "Failure"
        text = formula.label or str(formula)
        entry = t.say(text, kind="roll", to=to, result=result, working=[roll.working])
        entry.speaker, entry.aside = t.actor.name, aside


def _eyes(roller: Person, audience: RollAudience) -> tuple[Audience, str]:
    if audience == "public":
        return EVERYONE, ""
    if roller.gm:
        return GM_ONLY, "secret"
    if audience == "blind":
        return GM_ONLY, "blind, for the GM"
    if audience == "gm":
        return Audience(gm=True, seats=(roller.seat,)), "to the GM"
    return Audience(seats=(roller.seat,)), "to yourself"


def _whisper(t: Table, rest: str) -> None:
    """The GM comes first, then the longest name that the line starts with. Less than a whole name is refused."""
    names: dict[str, list[Person]] = {}
    for character in t.game.party():
        players = [person for person in t.people if person.seat == t.game.owners.get(character.id)]
        # A name that two players' characters share reaches nobody.
        if names.setdefault(character.name.lower(), players) != players:
            names[character.name.lower()] = []
    names |= {person.name.lower(): [person] for person in t.people}
    names["gm"] = [person for person in t.people if person.gm]
    for name in sorted(names, key=lambda name: (name != "gm", -len(name))):
        found = re.fullmatch(rf'["“@]?{re.escape(name)}["”:,]?\s+(.+)', rest, re.I | re.S)
        if found and not names[name]:
            break
        if found:
            hearers = names[name]
            seats = tuple(dict.fromkeys([t.actor.seat, *(person.seat for person in hearers)]))
            aside = f"to {', '.join(person.name for person in hearers)}"
            t.entries.append(
                Entry(audience=Audience(seats=seats), kind="whisper", text=found[1], speaker=t.actor.name, aside=aside)
            )
            return
    others = ", ".join(person.name for person in t.people if person.seat != t.actor.seat)
    raise Refusal(f"Nothing was sent. Write /w, a name, then the words. At the table: {others or 'nobody else'}.")
