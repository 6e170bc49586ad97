"""Magic items, which were only names and notes, become the catalogue's."""

from collections.abc import Iterator

from rules.gear.catalogue import printed, read_name, without_charges
from vtt.formats.upgrade import Json, SavedGame


def _items(game: SavedGame) -> Iterator[Json]:
    yield from game["stash"].get("items", ()) if "stash" in game else ()
    for creature in game.shelf("creatures").values():
        yield from creature.get("pack", {}).get("items", ())
        yield from creature.get("shot", ())


def _recognise(item: Json) -> None:
    """A true name that stood in the open is known."""
    truth = item.get("truth") or {"name": without_charges(item["name"]), "identified": True}
    name = (truth.get("name") or item["name"]) if item.get("truth") else item["name"]
    key, charges = read_name(f"{name}: {truth.get('note', '')}")
    if not key or key == item.get("ware") or (item.get("writing") or {}).get("spells"):
        return
    kind = printed()[key]
    if not item.get("truth"):
        item |= {"truth": truth, "apart": True, "glows": kind.magic}
        # Format 1 kept “Sword +1” as mere words, which could not be wielded.
        if kind.ware and kind.kind in ("weapon", "armour", "shield", "ammunition") and not item.get("ware"):
            item["ware"] = kind.ware
    truth |= {"key": key, "magic": kind.magic}
    truth |= {"cursed": True} if kind.cursed else {}
    truth |= {"bonus": kind.bonus} if kind.bonus and not truth.get("bonus") else {}
    if charges is not None:
        truth |= {"charges": charges} | {
            each: without_charges(truth[each]) for each in ("name", "note") if each in truth
        }


def recognise_items(game: SavedGame) -> None:
    if "book" not in game or game["book"]["preset"] != "three-d6":
        for item in _items(game):
            _recognise(item)
