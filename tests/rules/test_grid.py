"""Geometry, checked against slow and plain ways of working it out."""

from itertools import pairwise
from random import Random

import pytest

from rules.grid.areas import area_of, beyond, cells_of, has, locate, union
from rules.grid.cells import ROW, SIDES, STEPS, border, centre, distance, lies_between
from rules.grid.ground import Ground
from rules.grid.routes import length, route
from rules.grid.sweeps import seen_from

ORIGIN = 1_003 * ROW + 1_005
SQUARE = [ORIGIN + y * ROW + x for y in range(20) for x in range(20)]
shapes = pytest.mark.parametrize("shape", ["square", "hex"])


def maze(shape, seed):
    random = Random(seed)
    floor = area_of(cell for cell in SQUARE if random.random() < 0.9)
    return Ground(shape, floor, [area_of(random.sample(SQUARE, 40)) for _ in SIDES[shape]]), random


def test_an_area_gives_its_cells_back():
    cells = Random(1).sample(SQUARE, 150)
    assert sorted(cells_of(area_of(cells))) == sorted(cells)


@pytest.mark.parametrize("step", STEPS["hex"])
def test_masks_shift_across_the_edges_of_patches(step):
    area = area_of(Random(step).sample(SQUARE, 200))
    for cell in SQUARE:
        patch, bit = locate(cell)
        assert bool(beyond(area, patch, step) & bit) == has(area, cell + step)


@shapes
def test_a_wall_stops_steps_from_both_sides(shape):
    ground, _ = maze(shape, 2)
    for cell in cells_of(ground.floor):
        for step in STEPS[shape]:
            assert (step in ground.exits(cell)) == (-step in ground.exits(cell + step))


@shapes
def test_open_ground_is_seen_as_far_as_the_light_goes(shape):
    ground, eye = Ground(shape, area_of(SQUARE), [{}] * 3), ORIGIN + 10 * ROW + 10
    (x, y), centres = centre(shape, eye), {cell: centre(shape, cell) for cell in SQUARE}
    within = {cell for cell, (across, down) in centres.items() if (across - x) ** 2 + (down - y) ** 2 <= 6.25**2}
    assert set(cells_of(ground.view_from(eye, 6, frozenset()))) == within


@shapes
@pytest.mark.parametrize("seed", range(5))
def test_nothing_is_seen_that_cannot_be_walked_to_almost_straight(shape, seed):
    ground, random = maze(shape, seed)
    eye = random.choice(list(cells_of(ground.floor)))
    seen = ground.view_from(eye, 30, frozenset())
    for cell in cells_of(seen):
        path = route(ground, eye, cell, seen, ())
        assert length(ground, path) // 2 <= 1.5 * distance(shape, eye, cell) + 1
        assert all(after - before in ground.steps(before, ()) for before, after in pairwise(path))


def test_sight_does_not_slip_between_two_walls_that_meet_at_a_corner():
    ground = Ground("square", area_of([ORIGIN, ORIGIN + ROW + 1]), [{}, {}])
    assert list(cells_of(ground.view_from(ORIGIN, 30, frozenset()))) == [ORIGIN]


def test_a_shut_door_stops_sight():
    ground = Ground("square", area_of(SQUARE[:5]), [{}, {}])
    shut = frozenset({border(ORIGIN + 2, ORIGIN + 3)})
    assert list(cells_of(ground.view_from(ORIGIN, 30, shut))) == SQUARE[:3]


def test_every_second_diagonal_counts_double():
    assert [distance("square", ORIGIN, ORIGIN + n * (ROW + 1)) for n in range(5)] == [0, 1, 3, 4, 6]
    assert distance("hex", ORIGIN, ORIGIN + 3 * (ROW - 1)) == 3


def test_someone_beside_the_line_is_not_in_between():
    ends = ORIGIN, ORIGIN + 4
    assert [cell for cell in SQUARE if lies_between("square", cell, *ends)] == [ORIGIN + 1, ORIGIN + 2, ORIGIN + 3]


@shapes
@pytest.mark.parametrize("radius", [0, 1.5, 6, 30])
def test_a_sweep_sees_what_each_of_its_eyes_would(shape, radius):
    for seed in range(5):
        ground, random = maze(shape, seed)
        eyes = random.sample(SQUARE, 1 + 3 * seed)
        shut = frozenset(border(cell, cell + random.choice(STEPS[shape])) for cell in random.sample(SQUARE, 60))
        assert seen_from(ground, eyes, radius, shut) == union(*(ground.view_from(eye, radius, shut) for eye in eyes))


@shapes
def test_a_sweep_of_open_ground_reaches_as_far_as_sight(shape):
    ground = Ground(shape, area_of(ORIGIN + y * ROW + x for y in range(-45, 45) for x in range(-45, 55)), [{}] * 3)
    for eye in range(ORIGIN, ORIGIN + 8, 3):
        assert seen_from(ground, [eye], 99, ()) == ground.view_from(eye, 99, frozenset())
