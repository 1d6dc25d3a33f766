"""Tables that follow a changing map."""

import copy
import math
import pickle
from concurrent.futures import ThreadPoolExecutor

import hoptable
import numpy as np
import pytest
from hoptable import Map
from reference import Priced, all_pairs, bfs, scattered

pytestmark = pytest.mark.filterwarnings("ignore::hoptable.WallWarning")

SHAPE = (9, 11)
SQUARES = np.array(list(np.ndindex(SHAPE)))
DOOR, HALL = (0, 1), ".#.\n.#.\n..."


def from_one(board, piece, start):
    return hoptable.distances(start, SQUARES, piece, board).reshape(SHAPE)


def across(board):
    return hoptable.distance((0, 0), (0, 2), "wazir", board)


@pytest.mark.parametrize("from_file", [False, True])
@pytest.mark.parametrize(("piece", "diagonal"), [("knight", None), ("king", "sqrt2")])
def test_edits_match_dijkstra_at_any_point_of_a_mend(piece, diagonal, from_file, tmp_path):
    plain = Priced(piece, scattered(SHAPE, 0.2), np.ones(SHAPE), diagonal)
    board, random = Map(plain.walls, diagonal=diagonal), np.random.default_rng(1)
    if from_file:
        hoptable.bake(tmp_path / "level.hop", piece, board)
        board = hoptable.open(tmp_path / "level.hop").map()
    else:
        board.bake(piece, may_open=True)
    assert board.mend(0)
    for edit in range(60):
        square, start = map(tuple, random.choice(SQUARES, 2).tolist())
        if edit > 20 and edit % 2:
            plain.costs[square], plain.walls[square] = random.integers(1, 20) / 4, False
            board.set_cost(square, plain.costs[square])
        else:
            plain.walls[square] ^= True
            (board.block if plain.walls[square] else board.unblock)(square)
        if edit % 3 == 0:
            assert board.mend() or from_file
        elif edit % 3 == 1:
            board.mend(0)
        assert from_one(board, piece, start) == pytest.approx(plain.dijkstra(start))


@pytest.mark.parametrize(
    "may_open", [DOOR, [DOOR], np.eye(3, k=1, dtype=bool) & [True, True, False]]
)
def test_only_the_walls_that_may_open_keep_the_table(may_open):
    board = Map(HALL)
    assert not board.mend()
    board.bake("wazir", may_open=may_open)
    board.unblock(DOOR)
    assert (board.mend(math.inf), across(board)) == (True, 2)
    board.block(DOOR)
    board.unblock((1, 1))
    assert (board.mend(), across(board)) == (False, 4)
    board.block((1, 1))
    assert (board.mend(), across(board)) == (True, 6)


def test_each_baked_piece_is_mended():
    walls, pieces = scattered(SHAPE, 0.1), ["rook", "knight", "wazir"]
    board = Map(walls)
    for piece in pieces:
        board.bake(piece)
    walls[1:, 5] = True
    board.block(walls)
    assert board.mend()
    for piece in pieces:
        assert (from_one(board, piece, (4, 4)) == bfs(piece, walls, (4, 4))).all()


@pytest.mark.parametrize("duplicate", [Map, copy.copy, copy.deepcopy])
def test_a_copy_shares_the_table_but_not_the_edits(duplicate):
    board = Map(HALL)
    board.bake("wazir", may_open=True)
    other = duplicate(board)
    other.unblock(DOOR)
    assert (other.mend(), across(other), board.mend(0), across(board)) == (True, 2, True, 6)


def test_a_files_map_leaves_the_file_alone_and_pickles_without_its_table(tmp_path):
    hoptable.bake(tmp_path / "level.hop", "king", Map(costs=[[1, 9], [9, 2]], diagonal="sqrt2"))
    tables = hoptable.open(tmp_path / "level.hop")
    board = tables.map()
    assert tables.distance((0, 0), (1, 1), board=board) == pytest.approx(2 * math.sqrt(2))
    board.set_cost((1, 1), 1)
    restored = pickle.loads(pickle.dumps(board))
    assert (board.mend(), restored.mend()) == (True, False)
    assert hoptable.distance((0, 0), (1, 1), "king", restored) == pytest.approx(math.sqrt(2))
    assert tables.distance((0, 0), (1, 1)) == pytest.approx(2 * math.sqrt(2))


def test_bad_arguments_are_refused(tmp_path):
    for seconds in (-1, math.nan):
        with pytest.raises(ValueError, match="seconds must be 0 or more"):
            Map(HALL).mend(seconds)
    with pytest.raises(ValueError, match="3,0"):
        Map(HALL).bake("wazir", may_open=[(3, 0)])
    with pytest.raises(ValueError, match="too large to bake"):
        Map("infinite").bake("wazir")
    hoptable.generate(tmp_path / "empty.hop", "wazir", 8)
    with pytest.raises(ValueError, match="no baked map"):
        hoptable.open(tmp_path / "empty.hop").map()


def test_threads_edit_bake_mend_and_ask_at_once():
    shut = np.zeros(SHAPE, bool)
    shut[:-1, 5] = True
    ajar, doors = shut.copy(), [(0, 5), (3, 5)]
    ajar[[0, 3], 5] = False
    board, expected = Map(shut), [bfs("wazir", walls, (0, 0)).tolist() for walls in (shut, ajar)]

    def ask():
        assert from_one(board, "wazir", (0, 0)).tolist() in expected

    def repeat(work):
        for _ in range(40):
            work()

    jobs = [ask, ask, board.mend, lambda: board.bake("wazir", may_open=doors)]
    with ThreadPoolExecutor(len(jobs)) as pool:
        running = [pool.submit(repeat, job) for job in jobs]
        while not all(job.done() for job in running):
            for edit, answers in zip((board.unblock, board.block), reversed(expected), strict=True):
                edit(doors)
                assert from_one(board, "wazir", (0, 0)).tolist() == answers
        for job in running:
            job.result()
    assert board.mend()
    assert from_one(board, "wazir", (0, 0)).tolist() == expected[0]


def test_bulk_calls_that_bake_on_the_way_change_no_answer():
    walls = scattered((20, 20), 0.2)
    board, (sources, targets, expected) = Map(walls), all_pairs("wazir", walls)
    pairs = list(zip(sources[::997].tolist(), targets[::997].tolist(), strict=True))
    paths = [hoptable.path(*pair, "wazir", board) for pair in pairs]
    assert (hoptable.distances(sources, targets, "wazir", board) == expected).all()
    assert (hoptable.matrix(targets[:400], None, "wazir", board).ravel() == expected).all()
    assert [hoptable.path(*pair, "wazir", board) for pair in pairs] == paths
