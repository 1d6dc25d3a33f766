import copy
import pickle
import warnings
from concurrent.futures import ThreadPoolExecutor
from types import MappingProxyType

import hoptable
import numpy as np
import pytest
from hoptable import Map, WallWarning
from reference import bfs

MAZE = "S.#.\n#.#E\n....\n"
ROWS = MAZE.split()
WALLS = np.array([[cell == "#" for cell in row] for row in ROWS])


class OffersArray:
    def __init__(self, array):
        self.array = np.asanyarray(array)

    def __array__(self, dtype=None, copy=None):
        return self.array


def walls_of(board):
    squares = np.argwhere(np.ones(board.shape, bool))
    with warnings.catch_warnings(action="ignore", category=WallWarning):
        return hoptable.distances(squares, squares, "wazir", board).reshape(board.shape) < 0


@pytest.mark.parametrize(
    ("source", "legend"),
    [
        (MAZE, {}),
        (ROWS, {}),
        (MAZE.splitlines(keepends=True), {}),
        ([list(row) for row in ROWS], {}),
        (np.array([list(row) for row in ROWS]), {}),
        (WALLS, {}),
        (WALLS.tolist(), {}),
        (OffersArray(WALLS), {}),
        (~WALLS, {"open": True}),
        (MAZE.replace("#", "%").replace(".", " "), {"walls": "%"}),
        (ROWS, {"open": {".", "S", "E"}}),
        (["0.1.", "2.3,", "...."], {"walls": range(1, 4)}),
        (WALLS.astype(int).tolist(), {"walls": 1}),
        (np.asfortranarray(WALLS * 7, ">i2"), {"open": 0}),
        (WALLS * 7 - 1, {"open": -1, "walls": [5, np.int8(6)]}),
        (WALLS * 252, {"walls": "1,250..255"}),
        (WALLS * 5 + 3, {"open": range(8)}),
        (WALLS * 5, {"walls": [range(1, 3), "4..6"]}),
        (WALLS * np.float32(0.1), {"walls": 0.1}),
        (WALLS * np.float16(0.1), {"walls": 0.1}),
        (WALLS * np.float16(-0.1), {"walls": "7, -0.1"}),
        (WALLS * np.float16(0.3), {"walls": "1e-9..0.3"}),
        (np.where(WALLS, np.inf, 0.1).astype(np.float16), {"open": "0.1..1e6"}),
        (np.where(WALLS, np.nan, 0).astype(np.float16), {"walls": [np.nan, np.inf]}),
        (WALLS * 0.1, {"walls": np.float32(0.1)}),
        (WALLS * float(np.float32(0.1)), {"walls": np.float32(0.1)}),
        (WALLS * np.float32(0.1), {"walls": np.array([0.1], np.float16)}),
        (WALLS * (2**63 - 1), {"walls": 2**63 - 1}),
        (np.ma.masked_equal(WALLS * 1, 7), {"walls": 1}),
        (OffersArray(WALLS * 1.0), {"walls": 1}),
    ],
)
def test_every_source_and_legend_gives_the_same_walls(source, legend):
    assert np.array_equal(walls_of(Map(source, **legend)), WALLS)


def test_a_file_of_numbers_needs_a_legend(tmp_path):
    np.savetxt(tmp_path / "grid.csv", WALLS, "%d", ",")
    np.save(tmp_path / "grid.npy", WALLS * 1)
    for file in (tmp_path / "grid.csv", tmp_path / "grid.npy"):
        for walls in (1, "1,2", [1, 2]):
            assert np.array_equal(walls_of(Map(file, walls=walls)), WALLS)
        with pytest.raises(ValueError, match="walls="):
            hoptable.distance((0, 0), (0, 1), "wazir", file)


@pytest.mark.parametrize(
    ("error", "message", "call"),
    [
        (ValueError, "walls=", lambda: Map(WALLS * 1)),
        (ValueError, "row 1", lambda: Map([[0, 1], [0]], walls=1)),
        (ValueError, "two dimensions", lambda: Map(np.zeros((2, 2, 3)), walls=1)),
        (ValueError, "Map.block", lambda: Map(8, walls=1)),
        (ValueError, "17 is not one", lambda: Map(ROWS, walls=17)),
        (ValueError, "apart", lambda: Map(WALLS + 2**60, walls=2**60 + 1)),
        (ValueError, "rising", lambda: Map(WALLS * np.float16(1), walls="0...5")),
        (TypeError, "a range", lambda: Map(WALLS * 1, walls=[(1, 5)])),
        (TypeError, r"Map\(array, walls=1", lambda: hoptable.field("a1", "wazir", WALLS * 1)),
        (TypeError, r"Map\(rows", lambda: hoptable.field("a1", "wazir", [[0, 1], [1, 0]])),
        (TypeError, r"Map\(rows", lambda: hoptable.field("a1", "wazir", ROWS)),
        (ValueError, "map of characters", lambda: hoptable.distance("S", "E")),
        (ValueError, "'Q'", lambda: hoptable.field("Q", "wazir", Map(MAZE))),
        (ValueError, "'S'", lambda: hoptable.distance("S", "E", "wazir", "S.S\n..E")),
    ],
)
def test_bad_maps_say_what_to_write(error, message, call):
    with pytest.raises(error, match=message):
        call()


def test_a_legend_rounds_to_float16_as_numpy_does():
    random = np.random.default_rng(1)
    for number in (random.choice([-1, 1], 300) * 2 ** random.uniform(-24, 15.9, 300)).tolist():
        half = np.float16(number)
        row = [np.nextafter(half, -np.inf), half, np.nextafter(half, np.inf)]
        assert walls_of(Map(np.array([row]), walls=number)).tolist() == [[False, True, False]]


MASKED_MAP = np.ma.masked_equal([[0, 7], [1, 0]], 7)
MASKED_SQUARES = np.ma.masked_equal([[0, 0], [1, 2], [3, 3]], 2)


@pytest.mark.parametrize(
    "call",
    [
        lambda: Map(MASKED_MAP, walls=1),
        lambda: Map(list(MASKED_MAP), walls=1),
        lambda: Map(OffersArray(MASKED_MAP), walls=1),
        lambda: Map(MASKED_MAP == 1),
        lambda: Map(WALLS * 1, walls=MASKED_MAP[0]),
        lambda: Map(2).block(MASKED_MAP == 1),
        lambda: hoptable.field("a1", "wazir", MASKED_MAP == 1),
        lambda: hoptable.field("a1", blocked=MASKED_SQUARES),
        lambda: hoptable.field(MASKED_SQUARES),
        lambda: hoptable.distance(MASKED_SQUARES[1], "a1"),
        lambda: hoptable.distances(MASKED_SQUARES, "a1"),
        lambda: hoptable.distances("a1", list(MASKED_SQUARES)),
        lambda: hoptable.next_steps("a1", OffersArray(MASKED_SQUARES)),
        lambda: hoptable.matrix("a1", MASKED_SQUARES),
    ],
)
def test_a_masked_value_is_refused_with_its_place(call):
    with pytest.raises(ValueError, match=r"masked at index \[(\d, )?1\]"):
        call()


def test_masked_costs_are_walls_however_they_are_nested():
    costs = np.ma.masked_equal([[1, 7, 1], [1, 1, 1]], 7)
    for given in (list(costs), OffersArray(costs), costs.astype(object)):
        assert hoptable.distance((0, 0), (0, 2), "wazir", Map(costs=given)) == 4
    lanes = np.ma.array(np.ones((2, 3, 4)))
    lanes[0, 0, hoptable.steps("wazir").index((0, 1))] = np.ma.masked
    for given in (lanes, list(lanes), [list(row) for row in lanes]):
        assert hoptable.distance((0, 0), (0, 2), "wazir", Map(costs=given)) == 4


@pytest.mark.parametrize("kind", [dict, MappingProxyType])
@pytest.mark.parametrize(
    ("items", "call"),
    [
        ({(0, 0): 5}, lambda given: hoptable.matrix("S", given, "wazir", MAZE)),
        ({"a1": "h8"}, lambda given: hoptable.distances(given, "a1")),
        ({(0, 0): False}, lambda given: hoptable.field("a1", blocked=given)),
        ({(0, 0): False}, lambda given: Map(8).block(given)),
        ({"#": True, ".": False}, lambda given: Map(MAZE, walls=given)),
        ({"knight": 8}, lambda given: hoptable.generate("unwritten.hop", given, 8)),
    ],
)
def test_a_dict_is_refused_since_its_values_would_be_lost(kind, items, call, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(TypeError, match="values would be ignored"):
        call(kind(items))
    call(items.keys())


@pytest.mark.filterwarnings("ignore::hoptable.WallWarning")
@pytest.mark.parametrize("start", [0.0, 0.2])
def test_a_changing_map_agrees_with_plain_search(start):
    rng = np.random.default_rng(1)
    walls = rng.random((7, 19)) < start
    board, squares = Map(walls), np.argwhere(np.ones_like(walls))
    for _ in range(60):
        source, changed, *extra = map(tuple, rng.permutation(squares)[:5].tolist())
        more = walls.copy()
        more[tuple(zip(*extra))] = True
        for piece in ("wazir", "knight"):
            for blocked, expected in ((None, walls), (extra, more), (more, more)):
                found = hoptable.distances(source, squares, piece, board, blocked)
                assert np.array_equal(found, bfs(piece, expected, source).ravel())
        (board.unblock if walls[changed] else board.block)(changed)
        walls[changed] ^= True


def test_a_failed_block_changes_nothing():
    board = Map(MAZE)
    with pytest.raises(ValueError, match="off the 3x4"):
        board.block([(0, 0), (9, 9)])
    assert np.array_equal(walls_of(board), WALLS)


def test_a_baked_file_takes_the_map_only_while_they_agree(tmp_path):
    board = Map(MAZE)
    hoptable.bake(tmp_path / "maze.hop", "wazir", board)
    tables = hoptable.open(tmp_path / "maze.hop")
    assert tables.distance("S", "E", board=board, blocked=[(2, 2)]) is None
    assert tables.next_step("S", "E", board=board) == (0, 1)
    board.block((2, 2))
    with pytest.raises(ValueError, match="disagrees"):
        tables.distance("S", "E", board=board)
    board.unblock((2, 2))
    assert tables.distance("S", "E", board=board) == 6


def test_a_named_letter_is_open_for_that_call_only(tmp_path):
    text = MAZE.replace("E", "T")
    (tmp_path / "maze.txt").write_text(text)
    for board in (text, tmp_path / "maze.txt", Map(text), Map(text, open=".S")):
        assert hoptable.distance("S", "T", "wazir", board) == 6
        assert hoptable.distances("S", ["T", (0, 1)], "wazir", board).tolist() == [6, 1]
        assert hoptable.path("T", "S", "wazir", board)[0] == (1, 3)
        assert hoptable.field("S", "wazir", board)[1, 3] == -1
    board.block((1, 3))
    with pytest.warns(WallWarning):
        assert hoptable.distance("S", "T", "wazir", board) is None


def test_a_field_takes_every_occurrence_of_a_letter():
    for board in ("E...E", Map("E...E")):
        assert hoptable.field("E", "wazir", board).tolist() == [[0, 1, 2, 1, 0]]
        assert hoptable.field(["E", (0, 2)], "wazir", board).tolist() == [[0, 1, 0, 1, 0]]


def test_copies_keep_walls_and_letters_and_change_alone():
    board = Map(MAZE, open=".")
    board.block((2, 0))
    for other in (pickle.loads(pickle.dumps(board)), copy.copy(board), Map(board)):
        assert np.array_equal(walls_of(other), walls_of(board))
        assert hoptable.distance("S", "E", "wazir", other) == 6
        other.block((2, 2))
        assert hoptable.distance("S", "E", "wazir", board) == 6
    endless = Map("infinite")
    endless.block([(0, -1)])
    assert hoptable.distance((0, 0), (0, -2), "wazir", pickle.loads(pickle.dumps(endless))) == 4


def test_a_query_never_sees_half_of_a_change():
    board, pair = Map((3, 41)), [(0, 20), (1, 20)]

    def change():
        for _ in range(2000):
            board.block(pair)
            board.unblock(pair)

    def ask():
        return {hoptable.distance((0, 0), (0, 40), "wazir", board, [(2, 1)]) for _ in range(500)}

    with ThreadPoolExecutor(4) as pool:
        asked = [pool.submit(ask) for _ in range(3)]
        pool.submit(change).result()
    assert all(answers.result() <= {40, 44} for answers in asked)


def test_an_end_on_a_wall_warns_once_a_call():
    for query in (hoptable.distance, hoptable.path):
        with pytest.warns(WallWarning, match="the target is a wall") as caught:
            assert query((0, 0), (0, 2), "wazir", MAZE) is None
        assert [warning.filename for warning in caught] == [__file__]
    with pytest.warns(WallWarning, match="2 queries .* index 600") as caught:
        hoptable.distances((0, 0), [(0, 1)] * 600 + [(0, 2), (1, 0)], "wazir", MAZE)
    assert len(caught) == 1
    with pytest.warns(WallWarning, match="1 source"):
        hoptable.field((0, 2), "wazir", MAZE)
    with warnings.catch_warnings(action="error"):
        assert hoptable.distances((0, 0), [(0, 2)], "wazir", ".#.").tolist() == [-1]


@pytest.mark.parametrize("hits", [0, 1, 2, 3])
def test_nonzero_points_to_argwhere(hits):
    blocked = np.nonzero(np.eye(8, k=1, dtype=bool) & (np.arange(8) <= hits))
    if hits != 2:
        with pytest.raises(TypeError, match="np.argwhere"):
            hoptable.field((7, 7), blocked=blocked)
        return
    with pytest.warns(UserWarning, match="np.argwhere"):
        grid = hoptable.field((7, 7), blocked=blocked)
    assert np.array_equal(np.argwhere(grid < 0), blocked)


def test_a_bare_pair_of_integers_is_one_wall_and_warns():
    with pytest.warns(UserWarning, match="bare pair"):
        assert hoptable.distance((0, 0), (2, 4), blocked=[1, 2]) == 4


def test_objects_that_offer_an_array_serve_as_arrays():
    ends = OffersArray([[0, 0], [0, 1]]), OffersArray([1, 3])
    for setting in (
        {"board": OffersArray(WALLS)},
        {"board": (3, 4), "blocked": OffersArray(WALLS)},
    ):
        assert hoptable.distances(*ends, "wazir", **setting).tolist() == [6, 5]
