"""Fitting a grid to a picture keeps the work that was done on it."""

import pytest

from rules.grid.areas import cells_of, has, size
from rules.grid.cells import ROW, centre
from rules.maps.aligning import AlignGrid, to_pixels
from rules.maps.importing import ImportMap, Scan
from rules.maps.painting import PaintFloor, PaintFog
from tests.rules.table import GM, Scene


def chart_of(scene):
    return scene.game.charts[scene.game.atlas.prepared]


def worked_on(shape="square"):
    """One cell is erased, and another explored."""
    scene = Scene().do(ImportMap("Cave", scan=Scan("picture", 700, 700, 70), shape=shape))
    erased = chart_of(scene).origin + 2 * ROW + 2
    return scene.do(PaintFloor(cells=[erased], erase=True)).do(PaintFog(cells=[erased + 1])), erased


@pytest.mark.parametrize("shape", ["square", "hex"])
@pytest.mark.parametrize(("cell", "left", "top"), [(70, 1, 0), (70, -1, -1), (70, 69, 62), (70.2, -140, 17)])
def test_a_shift_is_kept_as_typed_and_each_cell_stays_over_its_part_of_the_picture(shape, cell, left, top):
    scene, erased = worked_on(shape)
    old, boards = chart_of(scene), scene.game.boards
    new = chart_of(scene.do(AlignGrid(cell=cell, left=left, top=top)))
    assert (new.backdrop.left, new.backdrop.top, new.floor, scene.game.boards) == (left, top, old.floor, boards)
    was, now = (to_pixels(each, each.backdrop, centre(shape, erased)) for each in (old, new))
    assert now == pytest.approx(was, abs=35)


def test_another_size_keeps_the_erased_part_and_says_what_it_forgets():
    scene, _ = worked_on()
    chart = chart_of(scene.do(AlignGrid(cell=35)))
    middles = {to_pixels(chart, chart.backdrop, centre("square", cell)) for cell in cells_of(chart.floor)}
    assert (len(middles), [each for each in middles if 140 < min(each) <= max(each) < 210]) == (396, [])
    assert "explored ground is forgotten" in scene.read_by(GM)


@pytest.mark.parametrize("left", [-500, 500, 65_000])
def test_an_untouched_picture_is_covered_whichever_cell_is_named(left):
    scene = Scene().do(ImportMap("Cave", scan=Scan("picture", 700, 700, 70)))
    chart = chart_of(scene.do(AlignGrid(cell=50, left=left, top=-left)))
    assert (size(chart.floor), has(chart.floor, chart.origin)) == (196, left == 65_000)
