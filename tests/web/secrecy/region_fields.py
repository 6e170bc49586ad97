"""What is kept from Ann of a wilderness map, beyond the lines of fields.py."""

from rules.state.regions import Hex, Underlay
from tests.web.secrecy.markers import hidden, public


def _is_the_land_itself(it, ann):
    return any(it is each for region in ann.game.regions.values() for each in region.hexes.values())


hidden(Hex, when=_is_the_land_itself)
public(Underlay, "shown uncovered")
