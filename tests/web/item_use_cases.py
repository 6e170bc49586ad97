"""Magic items, known and unknown."""

from tests.web.cases import case
from tests.web.map_cases import MapWorld


def using(loot, *targets, **fields):
    """Bob's magic-user takes it from the stash."""

    def prepare(w):
        w.do("gm", "give_loot", loot=loot)
        w.do("bob", "give", holder="stash", to=w.id("Mab"), item=w.game.stash.items[-1].id)
        item, aimed = w.creature("Mab").pack.items[-1].id, [w.id(each) for each in targets]
        return "bob", {"creature": w.id("Mab"), "item": item, "targets": aimed, **fields}

    return prepare


case("use_item:wand", using("Wand of paralysation: 3 charges", "Brann"))
case("use_item:unknown wand", using("Stick = Wand of cold: 3 charges", "Brann"))
case("use_item:unknown potion", using("Potion = Potion of invulnerability"))
case("use_item:scroll", using("Scroll of protection from undead", "Brann"))
case("use_item:crystal ball", using("Crystal ball", choice="5 ft east"), world=MapWorld)
