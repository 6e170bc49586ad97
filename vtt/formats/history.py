"""Upgrading undo records, with no code from the upgrade's author.

The game is wound back a step at a time, and each earlier state is upgraded whole. A step's new before-images are
what differs between the upgraded states on either side of it.
"""

from vtt.formats.upgrade import Json, SavedGame, Texts, Upgrade, edited

OUTSIDE_UNDO = ("owners/", "notes/")
# The rest of a record is what it takes to play an attack again.
_OF_EVERY_STEP = ("images", "relied_on", "entries")


def upgrade_history(upgrade: Upgrade, now: Texts, records: list[Json]) -> None:
    """`records` are oldest first, and are changed in place. `now` is the game after them, in the old format."""
    touched = [set(record["images"]) for record in records]
    state, after = now, upgrade.of_game(now)
    old_keys, new_keys = set(state), set(after)
    for record in reversed(records):
        state = _wound_back(state, record["images"])
        before = upgrade.of_game(state)
        record["images"] = {
            key: before.get(key)
            for key in before | after
            if (key in record["images"] or before.get(key) != after.get(key)) and not key.startswith(OUTSIDE_UNDO)
        }
        if record.get("command"):
            kept = {name: part for name, part in record.items() if name not in _OF_EVERY_STEP}
            kept.setdefault("tape", {})
            record |= edited(kept, upgrade.command_steps, SavedGame(state))
        old_keys.update(state)
        new_keys.update(before)
        after = before
    _keep_dependence(records, touched, gone=old_keys - new_keys)


def _wound_back(state: Texts, images: dict[str, str | None]) -> Texts:
    earlier = {key: text for key, text in (state | images).items() if text is not None}
    for key in images.keys() - earlier.keys():
        if key.startswith("creatures/"):
            for shelf in OUTSIDE_UNDO:
                earlier.pop(shelf + key.removeprefix("creatures/"), None)
    return earlier


def _keep_dependence(records: list[Json], touched: list[set[str]], gone: set[str]) -> None:
    """A step that built on an earlier one still does, whatever the things between them are now called."""
    for place, record in enumerate(records):
        used = touched[place].union(record["relied_on"])
        relied_on = set(record["relied_on"]) - gone
        for earlier, old in zip(records[:place], touched, strict=False):
            if old & used:
                new = set(earlier["images"])
                # What the earlier step changes under a new key may be the very part that was used.
                relied_on |= new - old
                if new.isdisjoint([*relied_on, *record["images"]]):
                    relied_on |= new
        record["relied_on"] = sorted(relied_on)
