"""Cases for wilderness maps."""

import io

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from tests.web.cases import case, plain
from tests.web.world import World


def vale(w):
    w.do("gm", "new_region", name="The vale", columns=6, rows=5)
    region = max(w.game.regions.values(), key=lambda each: each.order).id
    w.do("gm", "draw_way", region=region, hexes=[1001, 4001], way="roads")
    w.do("gm", "edit_hex", region=region, hex=1001, label="Thornwick", symbol="village")
    return region


def in_the_vale(**fields):
    return lambda w: ("gm", {"region": vale(w), **fields})


case("new_region", plain("gm", name="The vale"), secret=True)
case("generate_region", plain("gm", columns=8, rows=6), secret=True)
case("edit_region", in_the_vale(name="The dale", columns=7), secret=True)
case("drop_region", in_the_vale(), secret=True)
case("paint_hexes", in_the_vale(hexes=[3003, 3004], terrain="swamp"), secret=True)
case("draw_way", in_the_vale(hexes=[2002, 5005], way="rivers"), secret=True)
case("erase_ways", in_the_vale(hexes=[3001]), secret=True)
case("edit_hex", in_the_vale(hex=4004, label="The Sunken Tomb", symbol="dungeon", notes="A wight"), secret=True)


def at_a_tomb(w):
    region = vale(w)
    w.do("gm", "edit_hex", region=region, hex=4004, label="The Sunken Tomb", symbol="dungeon", hidden=True)
    w.do("gm", "place_party", region=region, hex=4004)
    return "gm", {}


def lay_a_picture(w, region):
    file = io.BytesIO()
    Image.new("RGB", (300, 280), "teal").save(file, "PNG")
    upload = SimpleUploadedFile("vale.png", file.getvalue())
    assert w.client("gm").post(f"/t/{w.seats['gm'].id}/region-picture/{region}", {"picture": upload}).json()["ok"]


case("show_site", at_a_tomb)
case("enter_site", at_a_tomb)


class PicturedWorld(World):
    """An upload's frames go out by the sockets, so it is made before any page is opened."""

    def __init__(self, *args, **options):
        super().__init__(*args, **options)
        lay_a_picture(self, vale(self))


case("edit_underlay", lambda w: ("gm", {"region": min(w.game.regions), "left": 12}), secret=True, world=PicturedWorld)
