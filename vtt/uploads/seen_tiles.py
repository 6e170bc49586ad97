"""The seen part of a patch's picture. A whole party asks for the same one at once, so it is made once and kept."""

from threading import Condition

from cachetools import LRUCache, cached

from vtt.models import Tile
from vtt.storage import database
from vtt.uploads import tiles, worker

MOST_BYTES = 32 * 1024 * 1024
# The outlines in a key take up to this much.
_KEY_BYTES = 48 * 1024
_kept: LRUCache[object, bytes] = LRUCache(MOST_BYTES, lambda webp: len(webp) + _KEY_BYTES)


def webp(campaign: str, picture: str, box: tiles.Box, shapes: tuple[tiles.Shape, ...], *, gm: bool) -> bytes:
    """The caller has checked that the seat may see `shapes`."""
    database.return_to_pool()
    return _made(campaign, picture, box, shapes, gm)


@cached(_kept, condition=Condition())
def _made(campaign: str, picture: str, box: tiles.Box, shapes: tuple[tiles.Shape, ...], gm: bool) -> bytes:
    """A GM's are kept apart, or a quick answer would tell a player that the patch has no more to it."""
    spots = tiles.under(shapes)
    stored = Tile.objects.filter(
        campaign_id=campaign, picture=picture, column__in={x for x, _ in spots}, row__in={y for _, y in spots}
    )
    with worker.FOR_TILES.turn():
        found = {(x, y): bytes(data) for x, y, data in stored.values_list("column", "row", "png") if (x, y) in spots}
        return worker.FOR_TILES.run(tiles.masked, found, box, shapes)
