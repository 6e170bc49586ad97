"""An exported adventure, which anyone may have edited, joining a campaign."""

import re
from typing import ClassVar

import msgspec
from msgspec.structs import replace

from rules.adventure_files.exporting import Bundle, renamed
from rules.bx.prep.save_paste import naming
from rules.combat.bestiary import bestiary_entry_named
from rules.dice import parse
from rules.dice.notation import LARGEST_STORED
from rules.effects.vetting import check_powers
from rules.exploration.adventures import new_adventure
from rules.exploration.places import MOST_BANDS, MOST_PLACES, new_place
from rules.grid.areas import locate
from rules.grid.cells import ROW
from rules.log import GM_ONLY
from rules.looks.appearance import look_key
from rules.looks.names import ICONS
from rules.maps.aligning import check_cell
from rules.maps.charts import FROM_ORIGIN, MOST_CHARTS, check_near, note
from rules.maps.painting import check_room_for
from rules.maps.stairs import check_stairs
from rules.prep.looks import LARGEST
from rules.prep.monsters import save_monster
from rules.prep.shelf import LONGEST_NAME, MOST_ENTRIES, shelve
from rules.prep.tables import save_table
from rules.refusal import Refusal
from rules.state.charts import Chart
from rules.state.crawl import Place
from rules.state.library import MagicItem, Monster, RandomTable
from rules.state.plan import BRIGHTEST
from rules.table.command import Command
from rules.table.table import Table
from rules.table.wording import counted, listed

_ID = re.compile(r"[0-9a-f]{12,32}")
_DAMAGED = "That adventure's file is damaged, so nothing was brought in."


def summary_of(bundle: Bundle) -> str:
    kinds = [each.kind for each in bundle.library]
    counts = {"place": len(bundle.places), "map": len(bundle.charts)}
    counts |= {kind: kinds.count(kind) for kind in ("monster", "table", "item")} | {"picture": len(bundle.pictures())}
    return listed(counted(number, noun) for noun, number in counts.items() if number) or "no places"


class ImportAdventure(Command):
    """Everything gets a new id, so a second copy shares nothing with the first."""

    in_api: ClassVar[bool] = False
    bundle: Bundle

    def run(self, t: Table) -> None:
        self.check_fits(t)
        new = new_adventure(t, self.bundle.adventure.name)
        ids = {each: t.token(secret=True) for each in self.ids()} | {self.bundle.adventure.id: new.id}
        bundle = msgspec.convert(renamed(msgspec.to_builtins(self.bundle), ids), Bundle, str_keys=True)
        t.game.adventures[new.id] = replace(bundle.adventure, order=new.order)
        t.game.library.update((each.id, each) for each in bundle.library)
        for entry in bundle.library:
            with naming(entry.name[:LONGEST_NAME]):
                _vet_entry(t, entry)
        for place in bundle.places:
            with naming(place.heading[:LONGEST_NAME]):
                _vet_place(t, place)
            order = t.game.places.pop(new_place(t, place.name).id).order
            t.game.places[place.id] = replace(place, order=order, adventure=new.id, roused={})
        for chart in bundle.charts:
            _vet_chart(chart, {each.id for each in bundle.places})
            order = max((each.order for each in t.game.charts.values()), default=0) + 1
            t.game.charts[chart.id] = replace(chart, order=order)
            if doors := tuple(each for each in bundle.open_doors.get(chart.id, ()) if each in chart.doors):
                note(t, chart, open=doors)
        for look in bundle.looks:
            if look.emblem in ("", *ICONS) and 0 <= look.size <= LARGEST and not self.is_met(t, look.name):
                t.game.looks.setdefault(look_key(look.name[:LONGEST_NAME]), look)
        t.say(f"{new.name} is brought in: {summary_of(bundle)}.", kind="edit", to=GM_ONLY).about = new.id

    def is_met(self, t: Table, name: str) -> bool:
        """A creature that changed its face would tell players of the import."""
        return any(look_key(each.name) == look_key(name) for each in t.game.creatures.values())

    def check_fits(self, t: Table) -> None:
        bundle = self.bundle
        has_monsters = any(each.monsters for each in bundle.places) or any(e.kind == "monster" for e in bundle.library)
        if has_monsters and bundle.game != t.book.choice("game"):
            raise Refusal("That adventure's monsters belong to another game than this campaign's.")
        for noun, ours, theirs, most in (
            ("places", t.game.places, bundle.places, MOST_PLACES),
            ("maps", t.game.charts, bundle.charts, MOST_CHARTS),
            ("entries in its library", t.game.library, bundle.library, MOST_ENTRIES),
            ("looks", (), bundle.looks, MOST_ENTRIES),
        ):
            if len(ours) + len(theirs) > most:
                raise Refusal(f"A campaign holds {most:,} {noun}, and this adventure would make more.")
        names = [bundle.adventure.name, *(each.name for each in bundle.places), *(each.name for each in bundle.charts)]
        if not all(1 <= len(each) <= LONGEST_NAME for each in names):
            raise Refusal(_DAMAGED)

    def ids(self) -> list[str]:
        bundle = self.bundle
        ids = [each.id for each in bundle.places] + [each.id for each in bundle.charts]
        ids += [each.id for each in bundle.library]
        ids += [feature.id for place in bundle.places for feature in place.features]
        ids += [door.id for place in bundle.places for door in place.doors]
        ids += [chart.backdrop.look for chart in bundle.charts if chart.backdrop and chart.backdrop.look]
        if not all(map(_ID.fullmatch, [*ids, bundle.adventure.id])) or len({*ids, bundle.adventure.id}) <= len(ids):
            raise Refusal(_DAMAGED)
        # Stairs to a map that was left behind, and places that were forgotten, must not point at this campaign's.
        loose = [each.to for chart in bundle.charts for each in chart.stairs.values()]
        loose += [door.to for place in bundle.places for door in place.doors]
        return [*dict.fromkeys([*ids, *filter(_ID.fullmatch, [*loose, *bundle.adventure.originals])])]


def _vet_entry(t: Table, entry: Monster | RandomTable | MagicItem) -> None:
    if isinstance(entry, Monster):
        check_powers(t, entry.sheet.powers)
        save_monster(t, entry.sheet, entry.hit_points, entry=entry.id, depth=entry.depth)
    elif isinstance(entry, RandomTable):
        wanders, every = entry.wanders, entry.check_every
        save_table(t, entry.name, entry.die, entry.rows, entry.note, entry=entry.id, wanders=wanders, check_every=every)
    else:
        check_powers(t, entry.powers)
        parse(entry.charges or "1")
        shelve(t, entry)


def _vet_place(t: Table, place: Place) -> None:
    t.effort.spend(len(place.features) + 5 * len(place.monsters))
    if len(place.monsters) > MOST_BANDS:
        raise Refusal(f"A place holds {MOST_BANDS} bands of monsters.")
    for band in place.monsters:
        bestiary_entry_named(t, band.monster)
        parse(band.count)
        if not all(1 <= each <= LARGEST_STORED for each in band.hit_points):
            raise Refusal(_DAMAGED)
    check_powers(t, tuple(each.trap.power for each in place.features if each.trap))


def _vet_chart(chart: Chart, places: set[str]) -> None:
    areas = [each for area in (chart.floor, *chart.walls, *chart.rooms.values()) for each in area.items()]
    is_sound = (
        all(FROM_ORIGIN < each < ROW - FROM_ORIGIN for each in divmod(chart.origin, ROW))
        and chart.feet >= 1
        and all(locate(patch)[0] == patch and 0 <= mask < 2**64 for patch, mask in areas)
        and all(0 <= radius <= BRIGHTEST for radius in chart.lamps.values())
        and {*chart.rooms, *chart.pins} <= places
    )
    if not is_sound:
        raise Refusal(_DAMAGED)
    marked = (cell for each in chart.marks.values() for cell in each.cells)
    cells = [*marked, *chart.pins.values(), *chart.stairs, *chart.lamps, *(border // 4 for border in chart.doors)]
    # Each patch is judged by its first painted cell.
    firsts = ((patch, (mask & -mask).bit_length() - 1) for patch, mask in areas if mask)
    check_near(
        chart, [*cells, *(patch + bit // 8 * ROW + bit % 8 for patch, bit in firsts), chart.entrance or chart.origin]
    )
    check_room_for(chart, 0, 0)
    check_stairs(len(chart.stairs))
    if chart.backdrop:
        check_cell(chart.backdrop.cell)
