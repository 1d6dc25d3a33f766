"""The rows of cases.toml, and what a front end may give for one."""

import tomllib
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Square = tuple[int, int]
UNREACHABLE = -1
ERROR_KINDS = {"input", "limit", "io", "table"}

_TOML = tomllib.loads(Path(__file__).with_name("cases.toml").read_text())


@dataclass(frozen=True)
class TableFile:
    pieces: list[str] = field(default_factory=list)
    limit: int | None = None
    map: str | None = None
    costs: str | None = None
    diagonal: float | str | None = None
    fault: str | None = None


MAPS: dict[str, str] = _TOML["maps"]
COSTS: dict[str, NDArray[np.float64]] = {
    name: np.array(rows, float) for name, rows in _TOML["costs"].items()
}
TABLES = {name: TableFile(**entry) for name, entry in _TOML["tables"].items()}


@dataclass(frozen=True)
class Case:
    """One row. The top of cases.toml explains the columns."""

    name: str
    gives: float | str
    ask: str = "distance"
    source: str | None = None
    target: str | None = None
    piece: str | None = None
    board: str | None = None
    blocked: str | None = None
    max_moves: int | None = None
    costs: str | None = None
    diagonal: float | str | None = None
    max_cost: float | None = None
    work_limit: int | None = None
    tables: str | None = None
    names_map: bool = True
    map: str | None = None
    origin: str = "0,0"
    says: str = ""
    method: str | None = None
    differs: dict[str, int | str] = field(default_factory=dict)
    why: str = ""

    def given(self, *columns: str) -> dict[str, Any]:
        """Those of these columns that the row fills."""
        values = {column: getattr(self, column) for column in columns}
        return {column: value for column, value in values.items() if value is not None}

    @property
    def ends(self) -> list[str]:
        """The start and the target, or the squares of a field."""
        return f"{self.source or ''} {self.target or ''}".split()

    @property
    def lists(self) -> tuple[list[Square], list[Square]]:
        """The sources and the targets of a matrix."""
        return self.squares(self.source), self.squares(self.target or self.source)

    @property
    def toward(self) -> bool:
        return self.source is None

    @property
    def baked_map(self) -> str | None:
        return TABLES[self.tables].map if self.tables else None

    @property
    def meant_costs(self) -> NDArray[np.float64] | None:
        """The array of costs, given or baked."""
        name = self.costs or (TABLES[self.tables].costs if self.tables else None)
        return COSTS[name] if name else None

    @property
    def meant_diagonal(self) -> float | str | None:
        in_file = TABLES[self.tables].diagonal if self.tables else None
        return in_file if self.diagonal is None else self.diagonal

    @property
    def has_costs(self) -> bool:
        return self.meant_costs is not None or self.meant_diagonal is not None

    @property
    def meant_piece(self) -> str:
        """The piece, with the manual's default."""
        in_file = TABLES[self.tables].pieces if self.tables else []
        return self.piece or (in_file[0] if len(in_file) == 1 else "knight")

    @property
    def meant_rows(self) -> list[str]:
        """The lines of the map that the query is on, if it is on one."""
        name = self.map or self.baked_map
        return MAPS[name].split() if name else []

    @property
    def meant_size(self) -> tuple[int, int] | None:
        """The board's rows and columns, with the manual's default. None if it is infinite."""
        if self.board == "infinite":
            return None
        if self.board:
            sides = self.board.split("x")
            return int(sides[0]), int(sides[-1])
        rows, costs = self.meant_rows, self.meant_costs
        if not rows and costs is not None:
            return costs.shape[0], costs.shape[1]
        return (len(rows), len(rows[0])) if rows else (8, 8)

    def square(self, text: str) -> Square:
        if text[0].isalpha():
            assert self.meant_size
            return self.meant_size[0] - int(text[1:]), ord(text[0]) - ord("a")
        row, col = text.split(",")
        return int(row), int(col)

    def squares(self, text: str | None) -> list[Square]:
        return [self.square(word) for word in (text or "").split()]


def _read(name: str, row: dict[str, Any]) -> Case:
    # `from` is a keyword of Python.
    renamed = {"from": "source", "to": "target"}
    return Case(name, **{renamed.get(column, column): value for column, value in row.items()})


CASES = [
    _read(f"{group}-{number}", row)
    for group, rows in _TOML["cases"].items()
    for number, row in enumerate(rows, 1)
]


@dataclass(frozen=True)
class Answer:
    """A distance, a path with its distance, a matrix, or a field with its top left square."""

    distance: float | None = None
    path: list[Square] | None = None
    grid: list[list[float]] | None = None
    origin: Square | None = None
    method: str | None = field(default=None, compare=False)
    # The ends that are said to be walls, from a front end that says so.
    on_wall: list[str] | None = field(default=None, compare=False)

    def as_printed(self) -> "Answer":
        """With costs rounded to the eight decimals that the program prints."""
        distance = None if self.distance is None else round(self.distance, 8)
        grid = self.grid and [[round(cell, 8) for cell in row] for row in self.grid]
        return replace(self, distance=distance, grid=grid)

    @classmethod
    def of_path(cls, path: list[Square] | None) -> "Answer":
        return cls(len(path) - 1 if path else UNREACHABLE, path)


@dataclass(frozen=True)
class Refusal:
    """An error. `kinds` has several where the front end does not tell them apart."""

    kinds: set[str]
    message: str


Outcome = Answer | Refusal
