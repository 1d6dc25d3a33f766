"""The C front end, through ctypes."""

import math
from contextlib import ExitStack
from ctypes import (
    CDLL,
    POINTER,
    Structure,
    byref,
    c_bool,
    c_char_p,
    c_double,
    c_int32,
    c_int64,
    c_size_t,
    c_uint64,
    c_void_p,
)
from pathlib import Path

from cases import COSTS, MAPS, UNREACHABLE, Answer, Case, Outcome, Refusal

# From hoptable.h.
KINDS_BY_CODE = {-3: "input", -4: "limit", -5: "io", -6: "table"}
ERROR_BUFFER = -7
ANY_MOVES = -1
ANY_COST = -1.0


class CSquare(Structure):
    _fields_ = (("row", c_int64), ("col", c_int64))


class CGrid(Structure):
    _fields_ = (
        ("origin", CSquare),
        ("rows", c_size_t),
        ("cols", c_size_t),
        ("distances", POINTER(c_int32)),
    )


class CError(Exception):
    """Holds the code that a function returned."""


def checked(result: float) -> float:
    if result < UNREACHABLE:
        raise CError(result)
    return result


class Library:
    def __init__(self, path: Path, folder: Path) -> None:
        self.c = CDLL(str(path))
        self.c.hoptable_error_message.restype = c_char_p
        self.c.hoptable_solver_distance.restype = c_int64
        self.c.hoptable_solver_cost.restype = c_double
        self.c.hoptable_solver_cheapest_path.restype = c_double
        self.folder = folder
        self.handles = ExitStack()

    def ask(self, case: Case) -> Outcome:
        calls = {"distance": self.distance, "path": self.path, "field": self.field}
        if case.has_costs:
            calls = {"distance": self.cost, "path": self.cheapest_path, "field": self.cost_field}
        calls["matrix"] = self.matrix
        with self.handles:
            try:
                ends = [CSquare(*case.square(end)) for end in case.ends]
                return calls[case.ask](case, self.problem(case), ends)
            except CError as error:
                message = self.c.hoptable_error_message().decode()
                return Refusal({KINDS_BY_CODE[error.args[0]]}, message)

    def make(self, kind: str, function: str, *args: object) -> c_void_p:
        """A handle of this kind, which is freed when the case ends."""
        handle = c_void_p()
        checked(self.c[f"hoptable_{function}"](*args, byref(handle)))
        self.handles.callback(self.c[f"hoptable_{kind}_free"], handle)
        return handle

    def problem(self, case: Case) -> list[c_void_p]:
        """The solver, the piece, the map and any costs: the first arguments of every query."""
        files = [self.folder / f"{case.tables}.hop"] if case.tables else []
        tables = [self.make("tables", "tables_load", bytes(file)) for file in files]
        array, work_limit = (c_void_p * len(tables))(*tables), c_uint64(case.work_limit or 0)
        solver = self.make("solver", "solver_new", array, c_size_t(len(tables)), work_limit)

        if case.baked_map and not case.piece:
            piece = self.make("piece", "tables_baked_piece", *tables)
        else:
            piece = self.make("piece", "piece_parse", case.meant_piece.encode())

        costs = [self.costs(case, tables)] if case.has_costs else []
        rows = case.meant_rows
        if case.map:
            board = self.make("map", "map_parse", MAPS[case.map].encode())
        elif rows and case.meant_size == (len(rows), len(rows[0])):
            board = self.make("map", "tables_baked_map", *tables)
        elif case.costs and not case.board:
            board = self.make("map", "costs_map", *costs)
        elif case.meant_size:
            board = self.make("map", "map_new", *map(c_uint64, case.meant_size))
        else:
            board = self.make("map", "map_infinite")
        for wall in case.squares(case.blocked):
            checked(self.c.hoptable_map_set_wall(board, CSquare(*wall), c_bool(True)))
        return [solver, piece, board, *costs]

    def costs(self, case: Case, tables: list[c_void_p]) -> c_void_p:
        if not case.given("costs", "diagonal"):
            return self.make("costs", "tables_baked_costs", *tables)
        factor = 1 if case.diagonal is None else case.diagonal
        diagonal = c_double(math.sqrt(2) if factor == "sqrt2" else float(factor))
        if not case.costs:
            return self.make("costs", "costs_new", diagonal)
        array = COSTS[case.costs]
        function = "costs_entering" if array.ndim == 2 else "costs_leaving"
        shape = *map(c_uint64, array.shape[:2]), *map(c_size_t, array.shape[2:])
        return self.make("costs", function, *shape, c_void_p(array.ctypes.data), diagonal)

    def distance(self, _: Case, problem: list[c_void_p], ends: list[CSquare]) -> Answer:
        return Answer(checked(self.c.hoptable_solver_distance(*problem, *ends)))

    def path(self, _: Case, problem: list[c_void_p], ends: list[CSquare]) -> Answer:
        # The first call has no room, and so learns how much the path needs.
        count = c_size_t()
        result = self.c.hoptable_solver_path(*problem, *ends, None, c_size_t(0), byref(count))
        squares = (CSquare * count.value)()
        if result == ERROR_BUFFER:
            result = self.c.hoptable_solver_path(*problem, *ends, squares, count, byref(count))
        if checked(result) == UNREACHABLE:
            return Answer.of_path(None)
        return Answer.of_path([(square.row, square.col) for square in squares])

    def field(self, case: Case, problem: list[c_void_p], ends: list[CSquare]) -> Answer:
        squares = (CSquare * len(ends))(*ends), c_size_t(len(ends))
        max_moves = c_int32(ANY_MOVES if case.max_moves is None else case.max_moves)
        made = self.make(
            "field", "solver_field", *problem, *squares, c_bool(case.toward), max_moves
        )
        grid = CGrid()
        checked(self.c.hoptable_field_grid(made, byref(grid)))
        rows = [grid.distances[row * grid.cols : (row + 1) * grid.cols] for row in range(grid.rows)]
        return Answer(grid=rows, origin=(grid.origin.row, grid.origin.col))

    def matrix(self, case: Case, problem: list[c_void_p], ends: list[CSquare]) -> Answer:
        rows, cols = map(len, case.lists)
        lists: list[object] = []
        for squares in (ends[:rows], ends[-cols:]):
            lists += [(CSquare * len(squares))(*squares), c_size_t(len(squares))]
        name, entry = ("cost_matrix", c_double) if case.has_costs else ("matrix", c_int64)
        room = (entry * cols * rows)()
        checked(self.c[f"hoptable_solver_{name}"](*problem, *lists, room))
        return Answer(grid=[list(row) for row in room])

    def cost(self, _: Case, problem: list[c_void_p], ends: list[CSquare]) -> Answer:
        return Answer(checked(self.c.hoptable_solver_cost(*problem, *ends)))

    def cheapest_path(self, case: Case, problem: list[c_void_p], ends: list[CSquare]) -> Answer:
        assert case.meant_size
        room, count = (CSquare * math.prod(case.meant_size))(), c_size_t()
        output = room, c_size_t(len(room)), byref(count)
        cost = checked(self.c.hoptable_solver_cheapest_path(*problem, *ends, *output))
        return Answer(cost, [(square.row, square.col) for square in room[: count.value]] or None)

    def cost_field(self, case: Case, problem: list[c_void_p], ends: list[CSquare]) -> Answer:
        assert case.meant_size
        rows, cols = case.meant_size
        squares = (CSquare * len(ends))(*ends), c_size_t(len(ends))
        options = (
            c_bool(case.toward),
            c_double(ANY_COST if case.max_cost is None else case.max_cost),
        )
        room = (c_double * (rows * cols))()
        checked(
            self.c.hoptable_solver_cost_field(
                *problem, *squares, *options, room, c_size_t(len(room))
            )
        )
        return Answer(
            grid=[room[row * cols : (row + 1) * cols] for row in range(rows)], origin=(0, 0)
        )
