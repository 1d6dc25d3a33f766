"""Matrices, arrays of next steps, and cropped fields."""

from functools import partial

import hoptable
import numpy as np
import pytest
from reference import Priced, bfs, scattered

pytestmark = pytest.mark.filterwarnings("ignore::hoptable.WallWarning")

# Enough open squares to be baked as labels.
SHAPE = (36, 44)
KINDS = ["empty", "walls", "one-way", "costs", "lanes", "baked", "baked costs", "baked, blocked"]


@pytest.fixture(scope="module", params=KINDS)
def scene(request, tmp_path_factory):
    """What to ask, its keywords, and the plain search that it must agree with."""
    kind, random = request.param, np.random.default_rng(1)
    walls = scattered(SHAPE, 0 if kind == "empty" else 0.25)
    piece = {"empty": "knight", "one-way": "fW"}.get(kind, "wazir")
    level, search = hoptable.Map(walls), partial(bfs, piece, walls)
    if "costs" in kind or kind == "lanes":
        costs = random.integers(0, 9, (*SHAPE, 4) if kind == "lanes" else SHAPE) / 2
        level = hoptable.Map(hoptable.Map(walls), costs=costs, walls=0)
        search = Priced(piece, walls, costs).dijkstra
    if "baked" not in kind:
        return hoptable, {"piece": piece, "board": level}, search
    file = tmp_path_factory.mktemp("baked") / "level.hop"
    hoptable.bake(file, piece, level)
    if "blocked" not in kind:
        return hoptable.open(file), {}, search
    blocked = random.random(SHAPE) < 0.05
    return hoptable.open(file), {"blocked": blocked}, partial(bfs, piece, walls | blocked)


def some_squares(count, seed):
    squares = np.random.default_rng(seed).integers(SHAPE, size=(count, 2))
    squares[count // 2 :][:1] = squares[:1]
    return squares


@pytest.mark.parametrize("counts", [(3, 40), (9, 4), (1, 1), (0, 3), (3, 0)])
def test_a_matrix_agrees_with_plain_search(scene, counts):
    asked, keywords, search = scene
    sources, targets = some_squares(counts[0], 2), some_squares(counts[1], 3)
    grids = [search(tuple(source)) for source in sources]
    matrix = asked.matrix(sources, targets, **keywords)
    assert (matrix.shape, matrix.dtype) == (counts, asked.distances([], [], **keywords).dtype)
    assert matrix.tolist() == [grid[*targets.T].tolist() for grid in grids]
    among = asked.matrix(iter(sources.tolist()), **keywords)
    assert among.tolist() == [grid[*sources.T].tolist() for grid in grids]


def test_next_steps_are_those_of_next_step_and_the_rest_stay(scene):
    asked, keywords, _ = scene
    sources, targets = some_squares(60, 4), some_squares(60, 5)
    targets[:10] = sources[:10]
    targets[10:30] = np.maximum(sources[10:30] - (2, 0), 0)
    expected = [
        list(asked.next_step(source, target, **keywords) or source)
        for source, target in zip(sources, targets, strict=True)
    ]
    assert expected != sources.tolist()
    assert asked.next_steps(sources, targets, **keywords).tolist() == expected
    assert asked.next_steps([], [], **keywords).shape == (0, 2)


def test_repeated_next_steps_bring_all_to_one_target():
    squares = np.array(list(np.ndindex(8, 8)), np.uint8)
    left = bfs("knight", np.zeros((8, 8), bool), (7, 0))
    for _ in range(6):
        before, squares = squares, hoptable.next_steps(squares, "a1")
        assert np.array_equal(left[*squares.T], np.maximum(left[*before.T] - 1, 0))
    assert (squares == (7, 0)).all()


@pytest.mark.parametrize("most", [0, 1, 5])
def test_a_cropped_field_is_the_part_of_the_whole_that_is_in_reach(scene, most):
    asked, keywords, search = scene
    for source in map(tuple, some_squares(8, 6)):
        expected = search(source)
        expected[expected > most] = -1
        bound = {"max_cost" if expected.dtype == float else "max_moves": most}
        grid, (top, left) = asked.field(source, crop=True, **bound, **keywords)
        # No piece here covers more than two squares for a move or a cost of 1.
        assert max(grid.shape) <= 4 * most + 1
        pasted = np.full(SHAPE, -1.0)
        pasted[top : top + grid.shape[0], left : left + grid.shape[1]] = grid
        assert np.array_equal(pasted, expected)


def test_a_matrix_on_the_infinite_board_holds_long_distances():
    matrix = hoptable.matrix([(0, 0), (-(10**12), 5)], piece="wazir", board="infinite")
    assert matrix.tolist() == [[0, 10**12 + 5], [10**12 + 5, 0]]


def test_a_letter_stands_for_each_of_its_squares_in_a_matrix():
    floor = "S.E\nS#.\nE.."
    assert hoptable.matrix("S", "E", "wazir", floor).tolist() == [[2, 2], [3, 1]]
    assert hoptable.matrix((2, 2), "E", "wazir", floor).tolist() == [[2, 2]]
    assert hoptable.matrix("E", "0,1 2,2", "wazir", floor).tolist() == [[1, 2], [3, 2]]


def test_walls_among_the_squares_give_one_warning():
    with pytest.warns(hoptable.WallWarning, match="target 1 and 1 more") as caught:
        hoptable.matrix("a1", "b1 c1 c1", blocked="c1")
    assert len(caught) == 1
    with pytest.warns(hoptable.WallWarning, match="1 query .* index 1"):
        hoptable.next_steps("a1", "b1 c1", blocked="c1")


def test_bad_lists_are_refused_with_the_place():
    with pytest.raises(ValueError, match="target 1.*8,0"):
        hoptable.matrix((0, 0), [(0, 0), (8, 0)])
    with pytest.raises(ValueError, match="source 2000.*8,0"):
        hoptable.matrix([(0, 0)] * 2000 + [(8, 0)], [(0, 0)] * 1000, blocked="h1")
    with pytest.raises(ValueError, match="query 1.*8,0"):
        hoptable.next_steps((0, 0), [(0, 0), (8, 0)])
    with pytest.raises(ValueError, match="2 sources and 3 targets"):
        hoptable.next_steps("a1 a2", "b1 b2 b3")
    with pytest.raises(ValueError, match="limit of 100000000 entries"):
        hoptable.matrix(np.zeros((10**6, 2), int))
