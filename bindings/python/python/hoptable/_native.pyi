from collections.abc import Iterable, Sequence
from os import PathLike
from pathlib import Path
from typing import Any, Literal, SupportsIndex, TypeAlias, final, overload

import numpy as np
from numpy.typing import NDArray
from typing_extensions import disjoint_base

__all__ = [
    "TableError",
    "Tables",
    "_Queries",
    "__version__",
    "_reopen",
    "bake",
    "generate",
    "open",
    "pieces",
]
__version__: str

_Pair: TypeAlias = tuple[int, int]
_Square: TypeAlias = str | Sequence[SupportsIndex] | NDArray[np.integer[Any]]
_Squares: TypeAlias = _Square | Iterable[_Square]
_Blocked: TypeAlias = _Squares | NDArray[np.bool_]
_Board: TypeAlias = (
    SupportsIndex | Sequence[SupportsIndex] | str | PathLike[str] | NDArray[np.bool_]
)
_File: TypeAlias = str | PathLike[str]

class TableError(Exception): ...

@disjoint_base
class _Queries:
    def distance(
        self,
        source: _Square,
        target: _Square,
        piece: str | None = None,
        board: _Board | None = None,
        blocked: _Blocked | None = None,
        *,
        work_limit: SupportsIndex | None = None,
    ) -> int | None: ...
    def distances(
        self,
        sources: _Squares,
        targets: _Squares,
        piece: str | None = None,
        board: _Board | None = None,
        blocked: _Blocked | None = None,
        *,
        work_limit: SupportsIndex | None = None,
    ) -> NDArray[np.int32 | np.int64]: ...
    def path(
        self,
        source: _Square,
        target: _Square,
        piece: str | None = None,
        board: _Board | None = None,
        blocked: _Blocked | None = None,
        *,
        work_limit: SupportsIndex | None = None,
    ) -> list[_Pair] | None: ...
    @overload
    def field(
        self,
        sources: _Squares,
        piece: str | None = None,
        board: _Board | None = None,
        blocked: _Blocked | None = None,
        *,
        toward: bool = False,
        max_moves: SupportsIndex | None = None,
        with_origin: Literal[False] = False,
        work_limit: SupportsIndex | None = None,
    ) -> NDArray[np.int32]: ...
    @overload
    def field(
        self,
        sources: _Squares,
        piece: str | None = None,
        board: _Board | None = None,
        blocked: _Blocked | None = None,
        *,
        toward: bool = False,
        max_moves: SupportsIndex | None = None,
        with_origin: Literal[True],
        work_limit: SupportsIndex | None = None,
    ) -> tuple[NDArray[np.int32], _Pair]: ...
    def next_step(
        self,
        source: _Square,
        target: _Square,
        piece: str | None = None,
        board: _Board | None = None,
        blocked: _Blocked | None = None,
        *,
        work_limit: SupportsIndex | None = None,
    ) -> _Pair | None: ...

@final
class Tables(_Queries):
    @property
    def file(self) -> Path: ...
    @property
    def checksum(self) -> int: ...
    @property
    def piece(self) -> str: ...
    @property
    def board(self) -> _Pair: ...

def open(path: _File, *, mmap: bool = True) -> Tables: ...
def generate(
    path: _File, pieces: str | Iterable[str] | None = None, limit: SupportsIndex | None = None
) -> None: ...
def bake(
    path: _File,
    piece: str,
    board: _Board,
    blocked: _Blocked | None = None,
    *,
    memory_mib: SupportsIndex | None = None,
    threads: SupportsIndex | None = None,
) -> None: ...
def pieces() -> dict[str, str]: ...
def _reopen(path: _File, checksum: int, mmap: bool) -> Tables: ...
