"""The nearest of many targets, the closest square, start values and flow."""

from pathlib import Path

import hoptable
import numpy as np
import pytest
from hoptable import Map
from reference import Priced, Square, scattered

WALLS = scattered((7, 9), 0.3)
OPEN: list[Square] = [(row, col) for row, col in np.argwhere(~WALLS).tolist()]
TARGETS = OPEN[::-11]
STARTS = [2.5, 0, 1.125, 7, 0.25, 3][: len(TARGETS)]
TERRAIN = np.random.default_rng(5).integers(1, 5, WALLS.shape).astype(float)


def nearest_of(plain: Priced, source: Square, starts) -> tuple[float, int]:
    grid = plain.dijkstra(source)
    totals = [(grid[to] + starts[at], at) for at, to in enumerate(TARGETS) if grid[to] >= 0]
    return min(totals, default=(-1, -1))


@pytest.fixture(params=["moves", "costs", "one way"])
def world(request) -> tuple[Priced, Map]:
    if request.param == "costs":
        return Priced("king", WALLS, TERRAIN, 1.5), Map(WALLS, costs=TERRAIN, diagonal=1.5)
    piece = "fW" if request.param == "one way" else "wazir"
    return Priced(piece, WALLS, np.ones(WALLS.shape)), Map(WALLS)


@pytest.mark.parametrize("is_baked", [False, True])
def test_many_targets_mean_the_nearest_and_of_equals_the_first(world, is_baked, tmp_path: Path):
    plain, level = world
    hoptable.bake(tmp_path / "level.hop", plain.piece, level)
    asked = hoptable.open(tmp_path / "level.hop") if is_baked else hoptable
    expected = [nearest_of(plain, source, [0] * len(TARGETS)) for source in OPEN]
    distances, indices = asked.nearest(OPEN, np.array(TARGETS), plain.piece, level)
    assert list(zip(distances, indices, strict=True)) == expected
    assert distances.dtype == asked.distances(OPEN, OPEN, plain.piece, level).dtype
    for source, (cost, index) in zip(OPEN, expected, strict=True):
        distance = asked.distance(source, TARGETS, plain.piece, level)
        path = asked.path(source, TARGETS, plain.piece, level)
        if index < 0:
            assert distance is None and path is None
        else:
            assert path and (path[0], path[-1]) == (source, TARGETS[index])
            assert distance == plain.cost_of(path) == cost


@pytest.mark.parametrize("starts", [None, STARTS, np.array(STARTS), np.float32(STARTS)])
def test_fields_and_flows_match_dijkstra(world, starts):
    plain, level = world
    values = [0] * len(TARGETS) if starts is None else STARTS
    field = hoptable.field(TARGETS, plain.piece, level, start=starts, toward=True)
    steps, owners = hoptable.flow(TARGETS, plain.piece, level, start=starts)
    by_dict = dict(zip(TARGETS, values, strict=True))
    assert np.array_equal(field, hoptable.field(by_dict, plain.piece, level, toward=True))
    distances, indices = hoptable.nearest(OPEN, by_dict, plain.piece, level)
    assert np.array_equal(distances, field[~WALLS]) and np.array_equal(indices, owners[~WALLS])
    assert (owners[WALLS] == -1).all() and not steps[owners < 0].any()
    for at in OPEN:
        assert (field[at], owners[at]) == nearest_of(plain, at, values)
        after = tuple((at + steps[at]).tolist())
        if after != at:
            assert field[at] == plain.moves(at)[after] + field[after]
        elif owners[at] >= 0:
            assert TARGETS[owners[at]] == at


@pytest.mark.filterwarnings("error")
def test_the_closest_square_stands_in_for_a_wall_or_one_out_of_reach(world):
    plain, level = world
    grid = plain.dijkstra(OPEN[-3])
    for row, col in np.ndindex(WALLS.shape):
        ranks = [((r - row) ** 2 + (c - col) ** 2, grid[r, c], (r, c)) for r, c in OPEN]
        _, cost, end = min(rank for rank in ranks if rank[1] >= 0)
        path = hoptable.path(OPEN[-3], (row, col), plain.piece, level, closest=True)
        assert path and (path[-1], plain.cost_of(path)) == (end, cost)


def test_a_letter_is_all_its_squares_and_a_pair_of_integers_is_one():
    for hall in ("E..S.E", Map(["E..S.E"])):
        assert hoptable.path("S", "E", "wazir", hall) == [(0, 3), (0, 4), (0, 5)]
        assert hoptable.field({"E": 1, "S": 0}, "wazir", hall).tolist() == [[1, 2, 1, 0, 1, 1]]
    for target in ((1, 2), [1, 2], np.array([1, 2]), ((7, 7), (1, 2)), "h1 c7", iter([(1, 2)])):
        assert hoptable.distance((0, 0), target) == 1
    assert hoptable.distance((0, 0), []) is None
    assert hoptable.distance((0, 0), [(900, 0), (1, 2)], board="infinite") == 1
    assert [side.tolist() for side in hoptable.nearest("a1", [])] == [[-1], [-1]]
    with pytest.warns(hoptable.WallWarning, match="target 1 is a wall"):
        assert hoptable.distance("a1", "h8 b3", blocked="b3") == 6


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: hoptable.field({"a1": -1}), ValueError, "starts at -1"),
        (lambda: hoptable.flow("a1", start=[0.0001]), ValueError, "three decimals"),
        (lambda: hoptable.field("a1 b2", start=[1]), ValueError, "2 squares and 1 start"),
        (lambda: hoptable.field({"a1": 1}, start=[1]), ValueError, "leave start out"),
        (lambda: hoptable.field({"a1": True}), TypeError, "must be a number"),
        (lambda: hoptable.field("a1", start=np.ones((1, 1))), TypeError, "a sequence"),
        (lambda: hoptable.path("a1", "b2 c3", closest=True), ValueError, "one target"),
        (lambda: hoptable.distance("a1", [(1, 2), (8, 0)]), ValueError, "target 1"),
        (lambda: hoptable.flow((0, 0), board="infinite"), ValueError, "fits a grid"),
    ],
)
def test_bad_input_is_named(call, error, words):
    with pytest.raises(error, match=words):
        call()


def test_the_manuals_monster_chases_and_flees():
    manual = (Path(__file__).parents[3] / "docs/python.md").read_text(encoding="utf-8")
    section = manual.split("## Chasing and fleeing")[1]
    exec(section.split("```python")[1].split("```")[0], {})  # noqa: S102
