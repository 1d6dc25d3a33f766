"""Runs cases.toml through the command line, batch, HTTP, Python and C.

It needs the Python package installed. HOPTABLE names the program and HOPTABLE_LIBRARY the shared C
library; the defaults are those of `cargo build` and `cargo build -p hoptable-c`.
"""

import os
from collections.abc import Callable, Iterable
from functools import partial
from itertools import pairwise
from pathlib import Path

import numpy as np
import package
import pytest
import reference
from c_library import Library
from cases import CASES, ERROR_KINDS, UNREACHABLE, Answer, Case, Outcome, Refusal, Square
from program import Program

BUILT = Path(__file__).parents[2] / "target/debug"
# The longest side of a board that the reference searches.
SMALL_SIDE = 100

# Gives an outcome for each way that the front end has of asking the case, with that way's name.
FrontEnd = Callable[[Case], Iterable[tuple[str, Outcome]]]


@pytest.fixture(scope="module")
def front_ends(tmp_path_factory: pytest.TempPathFactory) -> dict[str, FrontEnd]:
    def built(variable: str, name: str) -> Path:
        return Path(os.environ.get(variable, BUILT / name)).resolve()

    folder = tmp_path_factory.mktemp("files")
    program = Program(built("HOPTABLE", "hoptable"), folder)
    program.write_files()
    library = Library(built("HOPTABLE_LIBRARY", "libhoptable_c.so"), folder)
    return {
        "command": lambda case: [(case.ask, program.command(case))],
        "batch": program.batch,
        "http": program.http,
        "python": lambda case: package.ask(case, folder),
        "c": lambda case: [("solver", library.ask(case))],
    }


def read_grid(text: str) -> list[list[float]]:
    rows = (row.split() for row in text.split("/"))
    return [[UNREACHABLE if cell == "." else float(cell) for cell in row] for row in rows]


def is_open(case: Case) -> Callable[[Square], bool]:
    """Tells whether a square is on the case's board and has no wall."""
    size, walls = case.meant_size, set(case.squares(case.blocked))
    for row, line in enumerate(case.meant_rows):
        walls |= {(row, col) for col, cell in enumerate(line) if cell == "#"}
    if case.meant_costs is not None and case.meant_costs.ndim == 2:
        walls |= {(int(row), int(col)) for row, col in np.argwhere(case.meant_costs <= 0)}
    if size is None:
        return lambda at: at not in walls
    return lambda at: at not in walls and 0 <= at[0] < size[0] and 0 <= at[1] < size[1]


def walls_of(case: Case) -> reference.Walls:
    assert case.meant_size
    (rows, cols), can_enter = case.meant_size, is_open(case)
    return np.array([[not can_enter((row, col)) for col in range(cols)] for row in range(rows)])


def priced(case: Case) -> reference.Priced:
    walls = walls_of(case)
    costs = np.ones(walls.shape) if case.meant_costs is None else case.meant_costs
    return reference.Priced(case.meant_piece, walls, costs, case.meant_diagonal)


def check(case: Case, gives: float | str, outcome: Outcome, way: str) -> None:
    if gives in ERROR_KINDS:
        assert isinstance(outcome, Refusal), way
        assert gives in outcome.kinds and case.says in outcome.message, way
        return
    assert isinstance(outcome, Answer), way
    if isinstance(gives, str):
        origin = case.square(case.origin) if case.ask == "field" else None
        assert (outcome.grid, outcome.origin) == (read_grid(gives), origin), way
    else:
        assert outcome.distance == gives, way


def check_path(case: Case, path: list[Square] | None) -> None:
    if case.gives == UNREACHABLE:
        assert path is None
        return
    assert path and [path[0], path[-1]] == [case.square(end) for end in case.ends]
    if case.has_costs:
        assert round(priced(case).cost_of(path), 8) == case.gives
        return
    assert len(path) - 1 == case.gives
    for here, there in pairwise(path):
        assert there in reference.moves_from(case.meant_piece, here, is_open(case))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_every_front_end_gives_what_the_table_says(
    case: Case, front_ends: dict[str, FrontEnd]
) -> None:
    assert bool(case.differs) == bool(case.why) and case.differs.keys() <= front_ends.keys()
    answers: dict[str, Answer] = {}
    for name, front_end in front_ends.items():
        for way, given in front_end(case):
            outcome = given.as_printed() if isinstance(given, Answer) else given
            check(case, case.differs.get(name, case.gives), outcome, f"{name}, {way}")
            if isinstance(outcome, Answer) and name not in case.differs:
                answers[f"{name}, {way}"] = outcome
    if not answers:
        return

    # Any shortest path is right, but all must give the same one.
    first = next(iter(answers.values()))
    assert answers == dict.fromkeys(answers, first)
    ends = zip(("from", "to"), case.ends, strict=False)
    on_wall = [name for name, end in ends if not is_open(case)(case.square(end))]
    said = {way: answer.on_wall for way, answer in answers.items() if answer.on_wall is not None}
    assert said == dict.fromkeys(said, on_wall)
    if case.ask == "path":
        check_path(case, first.path)
    methods = {way: answer.method for way, answer in answers.items() if answer.method}
    assert methods == dict.fromkeys(methods, case.method or first.method)


def is_small(case: Case) -> bool:
    return case.meant_size is not None and max(case.meant_size) <= SMALL_SIDE


@pytest.mark.parametrize(
    "case",
    [case for case in CASES if is_small(case) and case.gives not in ERROR_KINDS],
    ids=lambda case: case.name,
)
def test_the_table_agrees_with_plain_search(case: Case) -> None:
    walls = walls_of(case)
    search = (
        priced(case).dijkstra if case.has_costs else partial(reference.bfs, case.meant_piece, walls)
    )
    if case.ask == "matrix":
        sources, targets = case.lists
        rows = [[round(grid[to], 8) for to in targets] for grid in map(search, sources)]
        assert rows == read_grid(str(case.gives))
        return
    ends = [case.square(end) for end in case.ends]
    if case.ask != "field":
        assert round(search(ends[0])[ends[1]], 8) == case.gives
        return

    if case.toward:
        grid = np.full(walls.shape, UNREACHABLE, float)
        for row, col in np.ndindex(walls.shape):
            from_start = search((row, col))
            reached = [from_start[end] for end in ends if from_start[end] != UNREACHABLE]
            grid[row, col] = min(reached, default=UNREACHABLE)
    else:
        grid = search(*ends).astype(float)
    grid = grid.round(8)
    for most in case.given("max_moves", "max_cost").values():
        grid[grid > most] = UNREACHABLE
    assert grid.tolist() == read_grid(str(case.gives))
