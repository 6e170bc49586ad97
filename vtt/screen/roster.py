"""Who is here: as rows in the roster, and as two facing lines of cards on a stage that has no map."""

from rules.visibility import Memo
from rules.visibility.rows import Row
from rules.visibility.view import Side
from vtt.screen.panel import Panel

# With more than this in either line, all the cards are drawn smaller.
MOST_LARGE_CARDS = 6


def roster_panel(sides: list[Side], owners: dict[str, str], gm: bool, memo: Memo) -> Panel:
    parts = []
    for place, side in enumerate(sides):
        rows = [
            memo(_row, row, above, owners.get(row.id) if gm else None, gm)
            for above, row in zip([None, *side.rows], side.rows, strict=False)
        ]
        context = {"place": place, "name": side.name, "hidden": [row.id for row in side.rows if row.hidden]}
        parts.append(Panel(f"side-{place}", "panels/side.html", context, tuple(rows)))
    return Panel("roster", "panels/roster.html", {}, tuple(parts))


def battle_panel(sides: list[Side], acting: list[str], gm: bool, memo: Memo) -> Panel:
    """With no sides, it is empty."""
    party = sum(len(side.rows) for side in sides[:1])
    crowded = max(party, sum(len(side.rows) for side in sides) - party) > MOST_LARGE_CARDS
    ranks = []
    for place, side in enumerate(sides):
        cards = [memo(_combatant, row, gm) for row in side.rows]
        context = {
            "place": place,
            "name": side.name,
            "acting": side.name in acting,
            "crowded": crowded,
        }
        ranks.append(Panel(f"rank-{place}", "stage/rank.html", context, tuple(cards)))
    return Panel("battle", "stage/battle.html", {}, tuple(ranks))


def _row(row: Row, above: Row | None, owner: str | None, gm: bool) -> Panel:
    context = {**_creature(row, gm), "owner": owner, "figures": _figures(row, above)}
    return Panel(f"row-{row.id}", "panels/row.html", context)


def _combatant(row: Row, gm: bool) -> Panel:
    return Panel(f"combatant-{row.id}", "stage/combatant.html", _creature(row, gm))


def _creature(row: Row, gm: bool) -> dict[str, object]:
    looks = {"friend": row.is_character, "secret": row.hidden, "down": row.down, "out": row.out}
    return {
        "row": row,
        "gm": gm,
        "looks": " ".join(name for name, applies in looks.items() if applies),
        # The GM has the hit points themselves.
        "state": "" if gm and row.state == "hurt" else row.state,
    }


def _figures(row: Row, above: Row | None) -> str:
    """Like monsters give theirs once, so that each of the rest takes one line."""
    if not row.summary or (above and not row.is_character and _kind(above) == _kind(row)):
        return ""
    return " · ".join(filter(None, (row.true_name, row.defence, row.summary)))


def _kind(row: Row) -> tuple[str, ...]:
    return row.name.rstrip("0123456789"), row.true_name, row.defence, row.summary
