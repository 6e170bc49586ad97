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
        shows = t.game.crawl.place == place.id
        name = (place.known_as or "This place") if shows else place.heading
        text = f"{name} has {'a new' if self.picture else 'no'} picture."
        t.say(text, kind="edit", to=EVERYONE if shows else GM_ONLY)
