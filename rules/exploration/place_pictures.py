"""The picture that players see while they are in a place."""

from rules.exploration.places import amend, place_named
from rules.log import EVERYONE, GM_ONLY
from rules.prep.looks import PictureId
from rules.table.command import Command, Id
from rules.table.table import Table


class SetPlacePicture(Command):
    """Give a place a picture that was uploaded to this campaign, or with none, take it away."""

    place: Id
    picture: PictureId = ""

    def run(self, t: Table) -> None:
        place = amend(t, place_named(t, self.place), picture=self.picture)
        text = f"{place.name} has {'a new' if self.picture else 'no'} picture."
        t.say(text, kind="edit", to=EVERYONE if t.game.crawl.place == place.id else GM_ONLY)
