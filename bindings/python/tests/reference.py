"""Plain breadth-first search, which uses nothing from the package."""

from collections import deque
from collections.abc import Callable, Iterator

import numpy as np
from numpy.typing import NDArray

Square = tuple[int, int]
Walls = NDArray[np.bool_]
Numbers = NDArray[np.int64]


def leaps(a: int, b: int) -> set[Square]:
    return {(r * x, c * y) for x, y in ((a, b), (b, a)) for r in (1, -1) for c in (1, -1)}


MOVES = {"knight": leaps(1, 2), "camel": leaps(1, 3), "wazir": leaps(0, 1), "fW": {(-1, 0)}}
LEAPS = MOVES | {"W": leaps(0, 1), "flipped fW": {(1, 0)}}
RIDES = {"rook": leaps(0, 1), "bishop": leaps(1, 1)}


def moves_from(piece: str, start: Square, is_open: Callable[[Square], bool]) -> Iterator[Square]:
    for down, across in (LEAPS | RIDES)[piece]:
        square = start
        while is_open(square := (square[0] + down, square[1] + across)):
            yield square
            if piece not in RIDES:
                break


def bfs(piece: str, walls: Walls, *starts: Square) -> Numbers:
    def is_open(square: Square) -> bool:
        row, col = square
        return 0 <= row < walls.shape[0] and 0 <= col < walls.shape[1] and not walls[row, col]

    grid = np.full(walls.shape, -1)
    queue = deque((start, 0) for start in starts if is_open(start))
    while queue:
        (row, col), moves = queue.popleft()
        if grid[row, col] < 0:
            grid[row, col] = moves
            queue.extend((square, moves + 1) for square in moves_from(piece, (row, col), is_open))
    return grid


def all_pairs(piece: str, walls: Walls) -> tuple[Numbers, Numbers, Numbers]:
    """Sources, targets and their distances."""
    squares = np.array(list(np.ndindex(walls.shape)))
    answers = np.concatenate([bfs(piece, walls, square).ravel() for square in squares])
    return squares.repeat(len(squares), axis=0), np.tile(squares, (len(squares), 1)), answers


def scattered(shape: tuple[int, int], share: float) -> Walls:
    return np.random.default_rng(3).random(shape) < share


def as_text(walls: Walls) -> str:
    return "\n".join("".join(".#"[int(wall)] for wall in row) for row in walls)
