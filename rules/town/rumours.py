"""Rumours, each told to one character."""

import re

from msgspec.structs import replace

from rules.log import GM_ONLY, Audience
from rules.prep.drawing import draw
from rules.prep.shelf import entry_of
from rules.refusal import Refusal
from rules.settlements import settlement_here
from rules.state.library import RandomTable
from rules.state.settlements import Hearsay, Rumour
from rules.table.command import Amount, Command, Id, Prose
from rules.table.table import STALE, Table

RULE, MOST_RUMOURS, TRIES = "rumours", 200, 6
_VERDICT = re.compile(
    r"[(\[](?:[TFP]|(?:(?:partly|partially|mostly|half)[ -])?(?:true|false))(?:[.:;,][^()\[\]]*)?[)\]]", re.I
)


def as_told(text: str) -> str:
    """Without a mark such as "(F)" or "(true)"."""
    return " ".join(_VERDICT.sub("", text).split())


class TellRumour(Command):
    """Tell one character a rumour: your own `text`, or a roll on the library's table `entry`."""

    creature: Id
    entry: Id = ""
    text: Prose = ""

    def drawn(self, t: Table) -> tuple[str, list[str]]:
        if not self.entry:
            raise Refusal("Choose a table, or write the rumour.")
        table = entry_of(t, self.entry, RandomTable)
        heard = {each.text for hearsay in t.game.hearsay.values() for each in hearsay.rumours}
        for _ in range(TRIES):
            result, working = draw(t, table, secret=True)
            if as_told(result.text) not in heard:
                break
        return result.text, working

    def run(self, t: Table) -> None:
        hearer, here = t.creature(self.creature), settlement_here(t.game)
        text, working = (self.text, []) if self.text.strip() else self.drawn(t)
        if not hearer.is_character or not as_told(text):
            raise Refusal("A rumour needs words, and a character to hear them.")
        rumour = Rumour(as_told(text), t.game.clock.day, here.name if here else "")
        t.game.hearsay[hearer.id] = Hearsay((*t.game.hearsay.get(hearer.id, Hearsay()).rumours, rumour)[-MOST_RUMOURS:])
        seat = t.game.owners.get(hearer.id)
        to = Audience(gm=True, seats=(seat,)) if seat else GM_ONLY
        secret = working + [text] * (text != rumour.text)
        line = t.say(f"{hearer.title} hears: {rumour.text}", rule=RULE, about=hearer, to=to, secret=secret)
        line.aside = f"to {hearer.title}"


class ShareRumour(Command):
    """Pass on to everyone a rumour that a character has heard. They are numbered from 0."""

    for_players = True
    creature: Id
    number: Amount

    def run(self, t: Table) -> None:
        teller = t.controlled(self.creature)
        heard = list(t.game.hearsay.get(teller.id, Hearsay()).rumours)
        if self.number >= len(heard) or heard[self.number].shared:
            raise Refusal(STALE)
        heard[self.number] = replace(heard[self.number], shared=True)
        t.game.hearsay[teller.id] = Hearsay(tuple(heard))
        t.say(f"{teller.title} has heard: {heard[self.number].text}", rule=RULE, about=teller, story=True)
