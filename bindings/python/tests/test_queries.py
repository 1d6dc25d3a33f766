import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import hoptable
import numpy as np
import pytest
from reference import MOVES, all_pairs, as_text, bfs, scattered

CHESS = all_pairs("knight", np.zeros((8, 8), bool))


@pytest.mark.parametrize("piece", MOVES)
@pytest.mark.parametrize("shape", [(1, 1), (3, 3), (6, 9)])
@pytest.mark.parametrize("share", [0, 0.2])
def test_every_call_agrees_with_bfs(piece, shape, share):
    walls = scattered(shape, share)
    setting = {"piece": piece, "board": shape, "blocked": np.argwhere(walls).tolist()}
    sources, targets, answers = all_pairs(piece, walls)
    assert np.array_equal(hoptable.distances(sources, targets, **setting), answers)
    for source, target, moves in zip(sources, targets, answers):
        assert hoptable.distance(source, target, **setting) == (None if moves < 0 else moves)
        path = hoptable.path(source, target, **setting)
        assert len(path or []) == moves + 1
        if path:
            assert (path[0], path[-1]) == (tuple(source), tuple(target))
            for (a, b), (c, d) in pairwise(path):
                assert (c - a, d - b) in MOVES[piece] and not walls[c, d]
    corner = (shape[0] - 1, 0)
    assert np.array_equal(hoptable.field(corner, **setting), bfs(piece, walls, corner))
    assert np.array_equal(
        hoptable.field([corner, (0, 0)], **setting), bfs(piece, walls, corner, (0, 0))
    )
    toward = hoptable.field((0, 0), toward=True, **setting)
    assert np.array_equal(toward.ravel(), answers[:: walls.size])


def test_every_form_of_a_map_gives_the_same_field(tmp_path):
    walls = scattered((7, 9), 0.2)
    (file := tmp_path / "level.map").write_text(as_text(walls))
    expected = bfs("knight", walls, (6, 4))
    for board in (walls, np.asfortranarray(walls), as_text(walls), file):
        assert np.array_equal(hoptable.field((6, 4), "knight", board), expected)
    for blocked in (walls, np.argwhere(walls), set(zip(*walls.nonzero()))):
        assert np.array_equal(hoptable.field("e1", board="7x9", blocked=blocked), expected)


def test_single_calls_agree_before_and_after_the_table_is_bound():
    for source, target, moves in zip(*all_pairs("knight", np.zeros((5, 7), bool))):
        assert hoptable.distance(source, target, "N", (5, 7)) == moves


def test_squares_may_be_text():
    assert hoptable.distance("a1", "h8", blocked=()) == 6
    assert hoptable.distance("a1", "h8", blocked="b3 c2") is None
    assert hoptable.distance("a1", "h8", blocked=("b3", "c2")) is None
    assert hoptable.distances("a1", ["b3", (0, 7)]).tolist() == [1, 6]
    assert hoptable.distances([], []).shape == (0,)


@pytest.mark.parametrize("order", "<>")
@pytest.mark.parametrize("dtype", [kind + width for kind in "iu" for width in "1248"])
def test_arrays_may_have_any_integer_type_and_layout(order, dtype):
    sources, targets = (side.astype(order + dtype) for side in CHESS[:2])
    answers = CHESS[2]
    unaligned = np.frombuffer(b"\0" + sources.tobytes(), sources.dtype, offset=1).reshape(-1, 2)
    for a, b, expected in [
        (sources, targets, answers),
        (unaligned, CHESS[1], answers),
        (np.asfortranarray(sources), targets, answers),
        (sources[::-3, ::-1], targets[::-3, ::-1], answers[::-3]),
        (sources[0], targets[:64], answers[:64]),
    ]:
        found = hoptable.distances(a, b)
        assert found.dtype == np.int32 and np.array_equal(found, expected)


@pytest.mark.parametrize(
    ("dtype", "value"),
    [("i1", -1), ("i4", -1), ("i4", 8), ("i8", 2**32), ("i8", -(2**32)), ("u8", 2**64 - 1)],
)
def test_a_coordinate_off_the_board_is_named_and_never_wraps(dtype, value):
    sources, targets = (side.astype(dtype) for side in CHESS[:2])
    targets[1500, 1] = value
    with pytest.raises(ValueError, match=f"query 1500: square 3,{value} "):
        hoptable.distances(sources, targets)


def test_huge_and_infinite_boards_keep_every_digit():
    found = hoptable.distances((0, 0), np.array([[-1, -1], [10**15, 0]]), board="infinite")
    assert found.tolist() == [2, 5 * 10**14]
    with pytest.raises(ValueError, match=str(2**64 - 1)):
        hoptable.distances((0, 0), np.array([[2**64 - 1, 0]], "u8"), board="infinite")
    grid, origin = hoptable.field((0, 0), board="infinite", max_moves=1, with_origin=True)
    assert {tuple(square) for square in np.argwhere(grid == 1) + origin} == MOVES["knight"]


@pytest.mark.parametrize(
    ("error", "message", "arguments"),
    [
        (ValueError, "off the 8x8", {"source": (8, 0)}),
        (ValueError, "out of range", {"source": (2**70, 0)}),
        (TypeError, "integer", {"source": (0.5, 0)}),
        (TypeError, "a square is", {"source": b"a1"}),
        (TypeError, "a piece is", {"piece": 3}),
        (ValueError, "knigt", {"piece": "knigt"}),
        (ValueError, "-8", {"board": -8}),
        (TypeError, "a board is", {"board": 8.0}),
        (ValueError, "needs a piece", {"board": "..\n.."}),
        (ValueError, "pathlib.Path", {"board": "level.map", "piece": "wazir"}),
        (ValueError, "2x2", {"blocked": np.zeros((2, 2), bool)}),
        (ValueError, "shape", {"blocked": np.zeros((8, 8), int)}),
        (TypeError, "float64", {"blocked": np.zeros((3, 2))}),
    ],
)
def test_bad_input_names_its_cause(error, message, arguments):
    with pytest.raises(error, match=message):
        hoptable.distance(**{"source": (0, 0), "target": (1, 1), **arguments})


def test_arrays_must_be_equally_long():
    with pytest.raises(ValueError, match="1 sources and 2 targets"):
        hoptable.distances([(0, 0)], [(0, 0), (1, 1)])


def test_every_listed_piece_can_be_asked_about():
    assert "knight" in hoptable.pieces()
    assert all(hoptable.distance("d4", "d4", piece) == 0 for piece in hoptable.pieces())


def test_threads_get_their_own_answers():
    def check(side):
        piece = list(MOVES)[side % len(MOVES)]
        expected = bfs(piece, np.zeros((side, side), bool), (2, 2))
        squares = np.array(list(np.ndindex(side, side)))
        return np.array_equal(hoptable.distances((2, 2), squares, piece, side), expected.ravel())

    with ThreadPoolExecutor(4) as pool:
        assert all(pool.map(check, list(range(3, 25)) * 4))


def test_long_work_lets_other_threads_run():
    interval, done = sys.getswitchinterval(), []

    def work():
        for _ in range(20):
            hoptable.field((0, 0), "wazir", 1000, [(5, 5)])
        done.append(True)

    # With no forced switches, `start` returns early only if the call gives up the GIL.
    sys.setswitchinterval(1000)
    try:
        (thread := threading.Thread(target=work)).start()
        assert not done
        thread.join()
    finally:
        sys.setswitchinterval(interval)
    assert done
