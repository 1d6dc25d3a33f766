"""Plain breadth-first search, which uses nothing from the package."""

from collections import deque

import numpy as np


def leaps(a, b):
    return {(r * x, c * y) for x, y in ((a, b), (b, a)) for r in (1, -1) for c in (1, -1)}


MOVES = {"knight": leaps(1, 2), "camel": leaps(1, 3), "wazir": leaps(0, 1), "fW": {(-1, 0)}}


def bfs(piece, walls, *starts):
    grid = np.full(walls.shape, -1)
    queue = deque((start, 0) for start in starts)
    while queue:
        (row, col), moves = queue.popleft()
        inside = 0 <= row < walls.shape[0] and 0 <= col < walls.shape[1]
        if inside and not walls[row, col] and grid[row, col] < 0:
            grid[row, col] = moves
            queue.extend(((row + r, col + c), moves + 1) for r, c in MOVES[piece])
    return grid


def all_pairs(piece, walls):
    """Sources, targets and their distances."""
    squares = np.array(list(np.ndindex(walls.shape)))
    answers = np.concatenate([bfs(piece, walls, square).ravel() for square in squares])
    return squares.repeat(len(squares), axis=0), np.tile(squares, (len(squares), 1)), answers


def scattered(shape, share):
    return np.random.default_rng(3).random(shape) < share


def as_text(walls):
    return "\n".join("".join(".#"[int(wall)] for wall in row) for row in walls)
