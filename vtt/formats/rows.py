"""Upgrading a campaign's rows, whether they come from the database or from an archive."""

from collections.abc import Callable
from typing import Any, NamedTuple

import msgspec

from vtt.formats.history import OUTSIDE_UNDO, upgrade_history
from vtt.formats.log_columns import log_columns
from vtt.formats.upgrade import SavedGame, Texts, Upgrade, edited, encode

Row = dict[str, Any]
# More than a campaign keeps. Each costs an upgrade of the game, and an archive can claim any number.
MOST_RECORDS = 300


class Rows(NamedTuple):
    """Each oldest first."""

    things: list[Row]
    characters: list[Row]
    steps: list[Row]
    log: list[Row]


def upgrade_rows(upgrade: Upgrade, rows: Rows) -> None:
    """In place. Things may come and go, and characters may come; a new row has no "id"."""
    texts, upgrade_entry = _texts(rows), log_upgrader(upgrade, rows)
    if upgrade.game_steps or upgrade.command_steps:
        _upgrade_records(upgrade, texts, [row for row in rows.steps if row["record"]])
    if upgrade.game_steps:
        _put_back(upgrade.of_game(texts), rows)
    game = SavedGame(texts)
    for row in rows.steps if upgrade.answer_steps else ():
        row["answer"] = encode(edited(msgspec.json.decode(row["answer"]), upgrade.answer_steps, game))
    for row in rows.log:
        upgrade_entry(row)


def log_upgrader(upgrade: Upgrade, rows: Rows) -> Callable[[Row], None]:
    """For a log that is read a row at a time. `rows` are not yet upgraded."""
    game = SavedGame(_texts(rows) if upgrade.entry_steps else {})

    def upgrade_entry(row: Row) -> None:
        if upgrade.entry_steps:
            entry = edited(msgspec.json.decode(row["data"]), upgrade.entry_steps, game)
            row.update(log_columns(entry)._asdict(), data=encode(entry))

    return upgrade_entry


def _texts(rows: Rows) -> Texts:
    texts = {row["key"]: row["data"] for row in rows.things}
    for row in rows.characters:
        if row["sheet"]:
            texts[f"creatures/{row['key']}"] = row["sheet"]
            texts[f"owners/{row['key']}"] = encode(row["owner_id"] or "")
            texts[f"notes/{row['key']}"] = encode(row["notes"])
    return texts


def _upgrade_records(upgrade: Upgrade, texts: Texts, steps: list[Row]) -> None:
    for row in steps[:-MOST_RECORDS]:
        row["record"] = None
    records = [msgspec.json.decode(row["record"]) for row in steps[-MOST_RECORDS:]]
    upgrade_history(upgrade, texts, records)
    for row, record in zip(steps[-MOST_RECORDS:], records, strict=True):
        row["record"] = encode(record)


def _put_back(texts: Texts, rows: Rows) -> None:
    game = SavedGame(texts)
    characters = {row["key"]: row | {"sheet": None, "in_play": False} for row in rows.characters}
    for key, creature in game.shelf("creatures").items():
        if creature.get("is_character"):
            characters.setdefault(key, {"key": key}).update(
                name=creature["name"],
                sheet=texts.pop(f"creatures/{key}"),
                owner_id=game.get(f"owners/{key}") or None,
                notes=game.get(f"notes/{key}", ""),
                in_play=not creature.get("buried"),
            )
    rows.characters[:] = characters.values()
    things = {row["key"]: row for row in rows.things}
    rows.things[:] = [
        things.get(key, {"key": key}) | {"data": text}
        for key, text in texts.items()
        if not key.startswith(OUTSIDE_UNDO)
    ]
