"""The GM's own magic items, and parcels of treasure."""

from msgspec.structs import replace

from rules.dice import parse
from rules.dice.notation import plain_dice
from rules.effects.vetting import check_powers, check_told_apart, tags_in
from rules.gear.catalogue import MOST_CHARGES
from rules.gear.inventory import STASH, amount_of, holder
from rules.gear.loot import find_loot, identify
from rules.gear.packs import stow
from rules.gear.wares import ware
from rules.gear.written import own_item
from rules.log import GM_ONLY
from rules.prep.shelf import LONGEST_NOTE, entry_of, id_for, note_saved, shelve
from rules.refusal import Refusal
from rules.state.effects import Powers
from rules.state.library import MagicItem, Parcel
from rules.table.command import Bonus, Command, Id, Name, Prose, Words
from rules.table.table import Table


class SaveItem(Command):
    """Add a magic item to the library, or replace `entry`. Players see `face` until they identify it.

    `charges` is dice, and `users` the kinds of creature that can work it, with commas between.
    """

    name: Name
    face: Name
    entry: Id = ""
    ware: Id = ""
    bonus: Bonus = 0
    cursed: bool = False
    note: Words = ""
    text: Prose = ""
    language: Words = ""
    powers: Powers | None = None  # left out, these three stay as they were
    charges: Words | None = None
    users: Words | None = None

    def run(self, t: Table) -> None:
        if self.ware and not ware(t.book, self.ware):
            raise Refusal("There is no such ware for it to work as.")
        old = entry_of(t, self.entry, MagicItem) if self.entry else MagicItem(id_for(t, "", MagicItem), "", "")
        given = {name: getattr(self, name) for name in MagicItem.__struct_fields__ if name != "id"}
        given["users"] = None if self.users is None else tags_in(self.users)
        given["charges"] = self.charges and plain_dice(self.charges)
        item = replace(old, **{name: new for name, new in given.items() if new is not None})
        least, most = parse(item.charges or "1").term.bounds()
        if least < 1 or most > MOST_CHARGES:
            raise Refusal(f"Charges must always come to between 1 and {MOST_CHARGES}. Leave it empty for no limit.")
        check_powers(t, item.powers)
        check_told_apart(item.powers)
        note_saved(t, shelve(t, item))


class HandItem(Command):
    """Give a copy of one of the library's items to the stash or a character."""

    entry: Id
    holder: Id = STASH
    identified: bool = False

    def run(self, t: Table) -> None:
        pack, character = holder(t, self.holder)
        item = own_item(t, entry_of(t, self.entry, MagicItem))
        if self.identified:
            identify(item)
        stow(t, pack, item)
        whither = f"{character.title} gains" if character else "Into the stash:"
        t.say(f"{whither} {amount_of(item)}.", about=character, story=True)


class SaveParcel(Command):
    """Add a parcel of treasure to the library, or replace `entry`. `loot` is written as for `give_loot`."""

    name: Name
    loot: Prose
    entry: Id = ""

    def run(self, t: Table) -> None:
        if not self.loot:
            raise Refusal("Write what is in it, an item or some coins on each line.")
        note_saved(t, shelve(t, Parcel(id_for(t, self.entry, Parcel), self.name, self.loot)))


class HandParcel(Command):
    """Put a parcel in the stash, or add it to the loot of a `place`."""

    entry: Id
    place: Id = ""

    def run(self, t: Table) -> None:
        parcel = entry_of(t, self.entry, Parcel)
        if not self.place:
            find_loot(t, parcel.loot)
            shelve(t, replace(parcel, gone_to="the stash"))
            return
        place = t.game.places.get(self.place)
        if not place:
            raise Refusal("There is no such place.")
        loot = f"{place.loot}\n{parcel.loot}".strip()
        if len(loot) > LONGEST_NOTE:
            raise Refusal(f"The loot of {place.name} would pass {LONGEST_NOTE:,} characters.")
        t.game.places[place.id] = replace(place, loot=loot)
        shelve(t, replace(parcel, gone_to=place.name))
        t.say(f"{parcel.name} now lies in {place.name}.", kind="edit", to=GM_ONLY)
