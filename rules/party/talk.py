"""The "Say or roll" box: chat, whispers and free rolls."""

import re
from typing import Annotated

from msgspec import Meta

from rules.dice.line import RollAudience, is_roll, read_roll
from rules.dice.notation import tidy
from rules.log import EVERYONE, GM_ONLY, Audience, Entry
from rules.party.tongues import Speak
from rules.refusal import Refusal
from rules.table.command import Command
from rules.table.table import Person, Table
from rules.table.wording import roll_result

_WHISPER = re.compile(r"/(?:w|whisper|msg|tell)\s+(.+)", re.I | re.S)
_TONGUE = re.compile(r'/in\s+(?:["“]([^"”]{1,60})["”]|(\S{1,60}))\s+(.+)', re.I | re.S)
_EMOTE = re.compile(r"/(?:me|em)\s+(.+)", re.I | re.S)
# Whatever looks like a command and is none must not go out as chat: it may be a mistyped whisper.
_ATTEMPT = re.compile(r"[/\\]|[!.]\s*(?:w|whisper|gm)\b", re.I)


class Say(Command):
    """Chat, whisper ("/w name words") or roll. `audience` makes the line a roll for those eyes.

    `rolls_for` names the eyes only if the line is a roll, and names none itself.
    """

    for_players = True
    text: Annotated[str, Meta(min_length=1, max_length=2_000)]
    audience: RollAudience | None = None
    rolls_for: RollAudience = "public"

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
        formula, typed, repeats = read_roll(self.text)
        if typed != "public" and self.audience not in (None, typed):
            raise Refusal("Nothing was rolled: the command and the button name different eyes.")
        audience = self.audience or (self.rolls_for if typed == "public" else typed)
        to, aside = _eyes(t.actor, audience)
        if audience == "blind" and not t.actor.gm:
            if self.faces:
                raise Refusal("A blind roll cannot use real dice.")
            mine = Audience(seats=(t.actor.seat,))
            text = f"{f'{repeats}#' * (repeats > 1)}{formula} {formula.label}".strip()
            t.entries.append(
                Entry(audience=mine, kind="roll", text=text, speaker=t.actor.name, result="?", aside=aside)
            )
        name = formula.label or str(formula)
        for place in range(1, repeats + 1):
            roll = t.roll(formula, secret=to.is_secret, own=True, name=name[:100])
            text = f"{name} ({place} of {repeats})" if repeats > 1 else name
            entry = t.say(text, kind="roll", to=to, result=roll_result(roll), working=[roll.working])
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


def _addressed(t: Table, rest: str) -> list[tuple[Person, str]]:
    """Everyone whose whole name, or whose character's, opens the line, and the words that would be left."""
    names = [("gm", person) for person in t.people if person.gm] + [(person.name, person) for person in t.people]
    names += [(each.name, one) for each in t.game.party() for one in t.people if one.seat == t.game.owners.get(each.id)]
    opening = '["“]{}["”][:,]?' if rest.startswith(('"', "“")) else "@?{}[:,]?"
    tried = (
        (name, who, re.fullmatch(opening.format(re.escape(name)) + r"\s+(.+)", rest, re.I | re.S))
        for name, who in names
    )
    found = sorted(((name, who, words[1]) for name, who, words in tried if words), key=lambda each: -len(each[0]))
    if gms := [(who, words) for name, who, words in found if name == "gm" and who.gm]:
        return gms
    if len({who.seat for _, who, _ in found}) > 1:
        either = " or ".join(dict.fromkeys(who.name for _, who, _ in found))
        raise Refusal(f"Nothing was sent: that could be for {either}. Put the player's name in quotes.")
    return [(who, words) for _, who, words in found[:1]]


def _whisper(t: Table, rest: str) -> None:
    if not (found := _addressed(t, rest)):
        others = ", ".join(person.name for person in t.people if person.seat != t.actor.seat)
        raise Refusal(f"Nothing was sent. Write /w, a name, then the words. At the table: {others or 'nobody else'}.")
    to = Audience(seats=tuple(dict.fromkeys([t.actor.seat, *(person.seat for person, _ in found)])))
    aside = f"to {', '.join(person.name for person, _ in found)}"
    t.entries.append(Entry(audience=to, kind="whisper", text=found[0][1], speaker=t.actor.name, aside=aside))
