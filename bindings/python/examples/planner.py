"""Plans collision-free routes for robots in a warehouse, with a baked map as the heuristic.

Robots are planned one after another by A* over (square, time), each avoiding those before it. The
baked distance is exact when nobody is in the way, so the search strays only around other robots.
"""

import heapq
import tempfile
from itertools import pairwise
from pathlib import Path

import hoptable

Square = tuple[int, int]

WAREHOUSE = """\
...............
.#####.#.#####.
.......#.......
.#####.#.#####.
...............
.#####.#.#####.
.......#.......
"""
JOBS = [
    ((0, 0), (6, 14)),
    ((6, 14), (0, 0)),
    ((4, 0), (4, 14)),
    ((4, 14), (2, 3)),
    ((2, 8), (6, 2)),
    ((6, 6), (2, 11)),
]
STEPS = [(0, 0), (0, 1), (1, 0), (0, -1), (-1, 0)]


def position(route: list[Square], time: int) -> Square:
    """A robot stays on its goal once it has arrived."""
    return route[min(time, len(route) - 1)]


def collides(here: Square, there: Square, time: int, others: list[list[Square]]) -> bool:
    """Whether a step that starts at this time meets another robot, or swaps places with one."""
    moves = ((position(other, time), position(other, time + 1)) for other in others)
    return any(end == there or (start, end) == (there, here) for start, end in moves)


def plan(
    floor: hoptable.Tables, start: Square, goal: Square, others: list[list[Square]]
) -> list[Square]:
    """The quickest route that avoids the others, as one square for each time step."""
    rows, cols = floor.board
    # From then on nothing else moves, so later visits to a square are all alike.
    settled = max(map(len, others), default=0)
    queue = [(0, 0, [start])]
    seen = set()
    while queue:
        *_, route = heapq.heappop(queue)
        here, time = route[-1], len(route) - 1
        if (state := (here, min(time, settled))) in seen:
            continue
        seen.add(state)
        if here == goal and not any(goal in other[time:] for other in others):
            return route
        for down, across in STEPS:
            row, col = there = (here[0] + down, here[1] + across)
            if 0 <= row < rows and 0 <= col < cols and not collides(here, there, time, others):
                left = floor.distance(there, goal)  # None for a wall.
                if left is not None:
                    heapq.heappush(queue, (time + 1 + left, left, [*route, there]))
    raise ValueError(f"no route from {start} to {goal}: try the robots in another order")


def plan_all(floor: hoptable.Tables, jobs: list[tuple[Square, Square]]) -> list[list[Square]]:
    routes: list[list[Square]] = []
    for start, goal in jobs:
        routes.append(plan(floor, start, goal, routes))
    return routes


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "warehouse.hop"
        hoptable.bake(file, "wazir", WAREHOUSE)
        floor = hoptable.open(file)
    for route in plan_all(floor, JOBS):
        waits = sum(here == there for here, there in pairwise(route))
        alone = floor.distance(route[0], route[-1])
        print(f"{route[0]} to {route[-1]}: {len(route) - 1} steps, {waits} waiting, {alone} alone")


if __name__ == "__main__":
    main()
