import math
import pickle
import random
import runpy
from pathlib import Path

import chess
import hoptable
import numpy as np
import pytest
from reference import LEAPS, MOVES, RIDES, bfs, count_paths, scattered


@pytest.mark.parametrize("piece", [*MOVES, *RIDES])
@pytest.mark.parametrize("shape", [(1, 1), (3, 5), (8, 8), (10, 9), (8, 16)])
def test_a_bitboard_agrees_with_bfs(piece, shape):
    (rows, cols), walls = shape, scattered(shape, 0.25)
    squares = [(rows - 1 - index // cols, index % cols) for index in range(rows * cols)]
    occupied = sum(1 << index for index, square in enumerate(squares) if walls[square])
    handle = hoptable.bitboard(piece, shape)
    for start in range(len(squares) - 1, -1, -37):
        expected = []
        for target in squares:
            opened = walls.copy()
            opened[squares[start]] = opened[target] = False
            moves = bfs(piece, opened, squares[start])[target]
            expected.append(None if moves < 0 else moves)
        for call in (handle, handle.distance):
            assert [call(start, end, occupied) for end in range(len(squares))] == expected
        for most in (0, 1, 2, 200):
            near = [end for end, moves in enumerate(expected) if moves in range(most + 1)]
            assert handle.within(start, most, occupied) == sum(1 << end for end in near)


def test_one_move_reaches_what_python_chess_attacks():
    board, rng = chess.Board(), random.Random(1)
    handles = {kind: hoptable.bitboard(chess.piece_name(kind)) for kind in chess.PIECE_TYPES[1:]}
    while board.ply() < 80 and not board.is_game_over():
        board.push(rng.choice(list(board.legal_moves)))
        for square, man in board.piece_map().items():
            if man.piece_type in handles:
                reached = handles[man.piece_type].within(square, 1, board.occupied)
                assert chess.SquareSet(reached) == board.attacks(square) | 1 << square


@pytest.mark.parametrize("board", [8, (10, 8)])
@pytest.mark.parametrize("form", [int, np.uint64, np.int64, chess.SquareSet])
def test_an_occupancy_is_anything_with_an_index(board, form):
    knight = hoptable.bitboard("knight", board)
    assert knight(np.int8(chess.A1), chess.H8, form(0)) == 6
    assert knight(chess.A1, chess.H8, form(chess.BB_B3 | chess.BB_C2)) is None
    assert knight(from_index=chess.A1, to_index=chess.B3, occupied=form(chess.BB_B3)) == 1


@pytest.mark.parametrize("board", [8, 9])
@pytest.mark.parametrize(
    "arguments, error, words",
    [
        ((81, 0, 0), ValueError, "81"),
        ((-1, 0, 0), ValueError, "from_index is out of range: -1"),
        ((2**70, 0, 0), ValueError, "from_index is out of range"),
        (("a1", 0, 0), TypeError, "from_index must be an integer"),
        ((0, -1, 0), ValueError, "(to_index|moves) is out of range: -1"),
        ((0, 1, -1), ValueError, "occupied is negative"),
        ((0, 1, np.int64(-1)), ValueError, "occupied is negative"),
        ((0, 1, 1 << 128), ValueError, "more than 128 bits"),
        ((0, 1, 1.0), TypeError, "occupied is an integer"),
        ((0, 1, True), TypeError, "occupied is an integer"),
        ((0, 1, [3, 4]), TypeError, "occupied is an integer"),
    ],
)
def test_a_bitboard_names_a_bad_argument(board, arguments, error, words):
    knight = hoptable.bitboard("knight", board)
    for call in (knight, knight.within):
        with pytest.raises(error, match=words):
            call(*arguments)


@pytest.mark.parametrize("board, words", [(12, "128"), ("infinite", "128"), ("..\n.#", "occupied")])
def test_a_bitboard_needs_a_small_empty_board(board, words):
    with pytest.raises(ValueError, match=words):
        hoptable.bitboard("knight", board)


def test_a_bitboard_pickles():
    copy = pickle.loads(pickle.dumps(hoptable.bitboard("flipped fW", (10, 9))))
    assert (copy.piece, copy.board, copy(89, 8, 0)) == ("flipped fW", (10, 9), 9)


def test_the_tropism_example_goes_round_blockers():
    example = runpy.run_path(Path(__file__).parents[1] / "examples/tropism.py")
    # The rook needs two moves, then three round its own pawn and king.
    for fen, score in (("4k3/8/8/8/8/8/8/R6K", 9), ("4k3/8/8/8/8/8/P7/R2K4", 6)):
        assert example["tropism"](chess.Board(fen), chess.WHITE) == score
        assert example["tropism"](chess.Board(fen).mirror(), chess.BLACK) == score
    board = chess.Board("4k2r/8/8/8/4N3/8/8/4K3")
    assert list(example["knight_targets"](board, chess.WHITE)) == [chess.E8]


@pytest.mark.filterwarnings("ignore::hoptable.WallWarning")
@pytest.mark.parametrize("piece", [*MOVES, *RIDES])
@pytest.mark.parametrize("share", [0, 0.2])
def test_counts_agree_with_a_plain_count(piece, share):
    walls = scattered((6, 9), share)
    for source in ((5, 1), (2, 4)):
        expected = count_paths(piece, walls, source)
        for target in np.ndindex(walls.shape):
            assert hoptable.count(source, target, piece, walls) == expected[target]


def test_a_count_is_an_int_of_any_size():
    assert hoptable.count("a1", "h8") == 108
    assert hoptable.count((0, 0), (299, 199), "wazir", (300, 200)) == math.comb(498, 199)
    # Either row serves in each inner column. That is more digits than `int` reads from a text.
    assert hoptable.count((0, 0), (0, 15_001), "king", (2, 15_002)) == 1 << 15_000


def test_a_baked_map_counts_with_its_piece_and_walls(tmp_path):
    hoptable.bake(tmp_path / "ring.hop", "wazir", "...\n.#.\n...")
    ring = hoptable.open(tmp_path / "ring.hop")
    assert ring.count((0, 0), (2, 2)) == 2
    assert ring.count((0, 0), (2, 2), blocked=[(0, 1)]) == 1
    with pytest.warns(hoptable.WallWarning):
        assert ring.count((0, 0), (1, 1)) == 0


def test_a_count_refuses_costs():
    with pytest.raises(ValueError, match="cost"):
        hoptable.count((0, 0), (0, 1), "king", hoptable.Map(costs=[[1, 2]]))


@pytest.mark.parametrize("piece", LEAPS)
def test_steps_come_in_the_order_of_a_cost_array(piece):
    assert hoptable.steps(piece) == sorted(LEAPS[piece])
