"""Speech and writing that reach only those who understand them."""

from rules.effects.items import look_at_scroll
from rules.gear.inventory import holder
from rules.gear.packs import find_item
from rules.log import Audience, Entry
from rules.refusal import Refusal
from rules.table.command import Command, Id, Name, Prose
from rules.table.table import Table
from rules.table.wording import listed

RULE = "languages"


class Speak(Command):
    """Say, or with `written` show, something in a language. The others learn only that they do not follow it."""

    for_players = True
    language: Name
    text: Prose
    written: bool = False

    def run(self, t: Table) -> None:
        if not self.text:
            raise Refusal("Give the words.")
        able = [
            each for each in t.game.party() if t.system.understands(t.book, each, self.language, written=self.written)
        ]
        follow = {t.game.owners.get(each.id, "") for each in able}
        if not t.actor.gm and t.actor.seat not in follow:
            verb = "write" if self.written else "speak"
            raise Refusal(f"Nothing was sent: none of your characters can {verb} {self.language}.", rule=RULE)
        players = [person.seat for person in t.people if not person.gm]
        how = f"{'written' if self.written else 'spoken'} in {self.language}"
        to = Audience(gm=True, seats=tuple(seat for seat in players if seat in follow))
        t.entries.append(Entry(audience=to, kind="chat", text=self.text, speaker=t.actor.name, aside=how, rule=RULE))
        t.entries[-1].secret = [f"Understood by {listed(each.title for each in able) or 'nobody'}"]
        if rest := tuple(seat for seat in players if seat not in follow):
            lost = "Writing that you cannot read." if self.written else "Words in a tongue that you do not know."
            t.say(lost, rule=RULE, to=Audience(seats=rest)).speaker = t.actor.name


class ReadItem(Command):
    """Have a character read what is written on an item that they hold, or that is in the stash."""

    for_players = True
    creature: Id
    holder: Id
    item: Id

    def check_allowed(self, t: Table) -> None:
        reader = t.controlled(self.creature)
        if not reader.is_character or not reader.is_active:
            raise Refusal(f"{reader.title} is in no state to read.")

    def run(self, t: Table) -> None:
        reader, item = t.controlled(self.creature), find_item(holder(t, self.holder)[0], self.item)
        to = Audience(gm=True, seats=(t.game.owners.get(reader.id) or t.actor.seat,))
        writing = item.writing
        if look_at_scroll(t, reader, item) and not (writing and writing.text):
            return
        if not writing or not (writing.text or writing.spells or writing.recipes):
            t.say(f"{reader.title} finds no writing on {item.known_name}.", rule=RULE, to=to)
        elif not writing.text:
            t.say(f"{item.known_name} is in a magical script.", rule="spellbook", to=to)
        elif t.system.understands(t.book, reader, writing.language, written=True):
            t.say(f"{reader.title} reads {item.known_name}, in {writing.language}: “{writing.text}”", rule=RULE, to=to)
        else:
            t.say(f"{reader.title} cannot read what is on {item.known_name}.", rule=RULE, to=to)
