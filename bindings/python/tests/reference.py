"""Plain breadth-first search and Dijkstra's algorithm, which use nothing from the package."""

import heapq
import math
from collections import Counter, deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

Square = tuple[int, int]
Walls = NDArray[np.bool_]
Numbers = NDArray[np.int64]


def leaps(a: int, b: int) -> set[Square]:
    return {(r * x, c * y) for x, y in ((a, b), (b, a)) for r in (1, -1) for c in (1, -1)}


MOVES = {"knight": leaps(1, 2), "camel": leaps(1, 3), "wazir": leaps(0, 1), "fW": {(-1, 0)}}
LEAPS = MOVES | {"W": leaps(0, 1), "flipped fW": {(1, 0)}, "king": leaps(0, 1) | leaps(1, 1)}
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


def count_paths(piece: str, walls: Walls, start: Square) -> Counter[Square]:
    """The number of shortest paths to each square."""
    grid = bfs(piece, walls, start)
    reached = {(row, col) for row, col in np.argwhere(grid >= 0).tolist()}
    paths = Counter(reached & {start})
    for here in sorted(reached, key=lambda square: grid[square]):
        for there in moves_from(piece, here, reached.__contains__):
            if grid[there] == grid[here] + 1:
                paths[there] += paths[here]
    return paths


@dataclass
class Priced:
    """A leaper on a map with costs: 2-D for entering a square, or 3-D for leaving it by each step."""

    piece: str
    walls: Walls
    costs: NDArray[np.float64]
    diagonal: float | str | None = None

    def is_open(self, square: Square) -> bool:
        (row, col), (rows, cols) = square, self.walls.shape
        if not (0 <= row < rows and 0 <= col < cols) or self.walls[square]:
            return False
        return self.costs.ndim == 3 or bool(0 < self.costs[square] < math.inf)

    def moves(self, start: Square) -> dict[Square, float]:
        """The cost of each legal move, by the square that it lands on."""
        diagonal = math.sqrt(2) if self.diagonal == "sqrt2" else float(self.diagonal or 1)
        moves = {}
        for index, (down, across) in enumerate(sorted(LEAPS[self.piece])):
            end = (start[0] + down, start[1] + across)
            if self.is_open(end):
                cost = float(self.costs[end] if self.costs.ndim == 2 else self.costs[start][index])
                if 0 < cost < math.inf:
                    moves[end] = cost * (diagonal if abs(down) == abs(across) == 1 else 1)
        return moves

    def dijkstra(self, *starts: Square) -> NDArray[np.float64]:
        grid = np.full(self.walls.shape, -1.0)
        heap = sorted((0.0, start) for start in starts if self.is_open(start))
        while heap:
            total, square = heapq.heappop(heap)
            if grid[square] < 0:
                grid[square] = total
                for end, cost in self.moves(square).items():
                    heapq.heappush(heap, (total + cost, end))
        return grid

    def cost_of(self, path: list[Square]) -> float:
        """An illegal move is a KeyError."""
        return sum(self.moves(here)[there] for here, there in pairwise(path))


def all_pairs(piece: str, walls: Walls) -> tuple[Numbers, Numbers, Numbers]:
    """Sources, targets and their distances."""
    squares = np.array(list(np.ndindex(walls.shape)))
    answers = np.concatenate([bfs(piece, walls, square).ravel() for square in squares])
    return squares.repeat(len(squares), axis=0), np.tile(squares, (len(squares), 1)), answers


def scattered(shape: tuple[int, int], share: float) -> Walls:
    return np.random.default_rng(3).random(shape) < share


def as_text(walls: Walls) -> str:
    return "\n".join("".join(".#"[int(wall)] for wall in row) for row in walls)
