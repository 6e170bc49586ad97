"""Revealing a roll after the fact."""

from msgspec.structs import replace

from rules.log import EVERYONE
from rules.refusal import Refusal
from rules.table.command import Id
from rules.table.table import Person
from vtt.actions.write import AdminCommand, Write
from vtt.storage import log


class RevealRoll(AdminCommand):
    """Show everyone a roll or a save that was secret, blind or made to the GM."""

    entry: Id

    def carry_out(self, write: Write, actor: Person) -> None:
        logged = log.find(write.campaign, actor, self.entry)
        if not logged or not logged.line(gm=True).revealable:
            raise Refusal("That line is not a hidden roll.")
        entry = logged.entry
        creature = write.game.creatures.get(entry.about)
        if creature and creature.hidden and not self.overrule:
            raise Refusal("That roll names a hidden creature. Reveal it first.", overrulable=True)
        working, aside = entry.working or entry.secret[:1], "revealed by the GM"
        write.log([replace(entry, id="", audience=EVERYONE, aside=aside, working=working, secret=[])])
