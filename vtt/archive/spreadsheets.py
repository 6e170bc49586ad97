"""CSV that a spreadsheet will not take for formulas."""

import codecs
import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import IO

from vtt.storage import database, log
from vtt.storage.campaigns import Scene

Cells = Sequence[str | int | None]
# Where a semicolon is the separator, a spreadsheet starts a cell after one, or after a tab or a line end.
_FORMULA = re.compile(r'(^|[;\t\r\n])([ "]*+[=+\-@＝＋－＠])')


def write_csv(file: IO[bytes], rows: Iterable[Cells]) -> None:
    # Without the mark, Excel does not read it as UTF-8.
    writer = csv.writer(codecs.getwriter("utf-8-sig")(file), quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([_FORMULA.sub(r"\1'\2", cell) if isinstance(cell, str) else cell for cell in row] for row in rows)


def party_rows(scene: Scene) -> Iterator[Cells]:
    view, players = scene.view, {person.seat: person.name for person in scene.people}
    yield "Name", "Player", "Summary", "HP", "Max HP", "Defence", "State", "Coins", "Carries"
    for row in (row for row in view.sides[0].rows if row.is_character):
        pack, player = view.sheets[row.id].pack, players.get(view.owners[row.id], "")
        coins = ", ".join(f"{count} {coin}" for coin, count in pack.coins.items() if count)
        items = ", ".join(item.name + f" ×{item.count}" * (item.count > 1) for item in pack.items)
        yield row.name, player, row.summary, row.hp, row.max_hp, row.defence, row.state, coins, items


def log_rows(campaign_id: str, scene: Scene) -> Iterator[Cells]:
    yield "Time (UTC)", "Kind", "Speaker", "Text", "Result", "Working", "For", "Undone", "Game time", "Edited (UTC)"
    rows = log.readable(campaign_id, scene.me).order_by("id").values_list("at", "data", "undone")
    # Behind PgBouncer, a cursor lasts only as long as its transaction.
    with database.snapshot():
        for at, data, undone in rows.iterator():
            line = log.Logged(log.decode(data)).line(scene.me.gm)
            working, audience = " · ".join(line.working + line.secret), line.aside or "the GM" * line.gm_only
            yield (
                f"{at:%Y-%m-%d %H:%M:%S}",
                line.kind,
                line.speaker,
                line.text,
                line.result,
                working,
                audience,
                "yes" * undone,
                line.game_time.words if line.game_time else "",
                line.post.edited[:19].replace("T", " ") if line.post else "",
            )
