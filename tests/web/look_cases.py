"""The cases of monsters' looks and places' pictures."""

from tests.web.cases import case, on
from tests.web.crawl_cases import arrive, door
from tests.web.library_cases import about, hag

case("set_look", on("gm", "Goblin 1", picture="ab12", emblem="orc", size=2))
case("set_look:in the library", about(hag, picture="ab12", size=3), secret=True)
case("set_place_picture:elsewhere", about(door, "place", picture="ab12"), secret=True)


@case("set_place_picture")
def picture_here(w):
    arrive(w)
    return "gm", {"place": w.game.crawl.place, "picture": "ab12"}
