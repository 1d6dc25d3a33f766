from collections.abc import Iterable, Iterator, Mapping
from os import PathLike
from pathlib import Path
from typing import (
    Any,
    Literal,
    Protocol,
    Self,
    SupportsFloat,
    SupportsIndex,
    TypeAlias,
    TypeVar,
    final,
    overload,
)

import numpy as np
from numpy.typing import NDArray
from typing_extensions import disjoint_base

__all__ = [
    "Bitboard",
    "Map",
    "TableError",
    "Tables",
    "WallWarning",
    "_Queries",
    "__version__",
    "_reopen",
    "_restore_map",
    "bake",
    "bitboard",
    "generate",
    "open",
    "pieces",
    "steps",
]
__version__: str

class _OffersArray(Protocol):
    def __array__(self) -> NDArray[Any]: ...

_Item_co = TypeVar("_Item_co", covariant=True)

# A Sequence that is no text: `__contains__` of str and bytes does not take every object.
class _List(Protocol[_Item_co]):
    def __len__(self) -> int: ...
    def __iter__(self) -> Iterator[_Item_co]: ...
    def __reversed__(self) -> Iterator[_Item_co]: ...
    def __contains__(self, value: object, /) -> bool: ...
    def count(self, value: Any, /) -> int: ...

# What NumPy stores as a number. It keeps a Fraction or a Decimal as an object.
_Real: TypeAlias = float | np.floating[Any] | np.integer[Any] | np.bool_
_Pair: TypeAlias = tuple[int, int]
_Square: TypeAlias = str | _List[SupportsIndex] | _OffersArray
_Squares: TypeAlias = _Square | Iterable[_Square]
# Mapping is invariant in its keys, so no narrower type admits both dict[str, int] and dict[_Pair, int].
_Starting: TypeAlias = _Squares | Mapping[Any, SupportsFloat]
_Starts: TypeAlias = _List[SupportsFloat] | _OffersArray
_Blocked: TypeAlias = _Squares | NDArray[np.bool_]
_Board: TypeAlias = SupportsIndex | _List[SupportsIndex] | str | PathLike[str] | _OffersArray | Map
_Legend: TypeAlias = str | SupportsFloat | Iterable[str | SupportsFloat | range]
_Numbers: TypeAlias = _List[_Real] | _OffersArray
_Rows: TypeAlias = _List[str | _List[str]] | _List[_Numbers]
_Costs: TypeAlias = _OffersArray | _List[_Numbers] | _List[_List[_Numbers]]
# With costs an answer is a float, and an array float64. The arguments' types do not show which, and a
# union with float would reject code that uses a number of moves as an index.
_IfCosts: TypeAlias = Any
_File: TypeAlias = str | PathLike[str]

class TableError(Exception): ...
class WallWarning(UserWarning): ...

@final
class Map:
    # Only characters and numbers take a legend, and only costs stand in for a source.
    @overload
    def __new__(
        cls,
        source: _File | _OffersArray | _Rows,
        *,
        walls: _Legend | None = None,
        open: _Legend | None = None,
        costs: _Costs | None = None,
        diagonal: SupportsFloat | str | None = None,
    ) -> Self: ...
    @overload
    def __new__(
        cls,
        source: _Board | _Rows,
        *,
        walls: None = None,
        open: None = None,
        costs: _Costs | None = None,
        diagonal: SupportsFloat | str | None = None,
    ) -> Self: ...
    @overload
    def __new__(
        cls,
        source: _Board | _Rows | None = None,
        *,
        walls: Literal[0] | None = None,
        open: Literal[0] | None = None,
        costs: _Costs,
        diagonal: SupportsFloat | str | None = None,
    ) -> Self: ...
    def block(self, squares: _Blocked) -> None: ...
    def unblock(self, squares: _Blocked) -> None: ...
    def cost(self, square: _Square) -> float | None: ...
    def set_cost(self, squares: _Blocked, cost: SupportsFloat) -> None: ...
    def bake(self, piece: str, *, may_open: _Blocked | bool | None = None) -> None: ...
    def mend(self, seconds: SupportsFloat | None = None) -> bool: ...
    def __copy__(self) -> Self: ...
    def __deepcopy__(self, memo: object, /) -> Self: ...
    @property
    def shape(self) -> _Pair | None: ...

@final
class Bitboard:
    def __call__(
        self, from_index: SupportsIndex, to_index: SupportsIndex, occupied: SupportsIndex
    ) -> int | None: ...
    def distance(
        self, from_index: SupportsIndex, to_index: SupportsIndex, occupied: SupportsIndex
    ) -> int | None: ...
    def within(
        self, from_index: SupportsIndex, moves: SupportsIndex, occupied: SupportsIndex
    ) -> int: ...
    @property
    def piece(self) -> str: ...
    @property
    def board(self) -> _Pair: ...

@disjoint_base
class _Queries:
    def distance(
        self,
        source: _Square,
        target: _Squares,
        piece: str | None = None,
        board: _Board | None = None,
        blocked: _Blocked | None = None,
        *,
        work_limit: SupportsIndex | None = None,
    ) -> int | _IfCosts | None: ...
    def count(
        self,
        source: _Square,
        target: _Square,
        piece: str | None = None,
        board: _Board | None = None,
        blocked: _Blocked | None = None,
        *,
        work_limit: SupportsIndex | None = None,
    ) -> int: ...
    def distances(
        self,
        sources: _Squares,
        targets: _Squares,
        piece: str | None = None,
        board: _Board | None = None,
        blocked: _Blocked | None = None,
        *,
        work_limit: SupportsIndex | None = None,
    ) -> NDArray[np.int32 | np.int64 | _IfCosts]: ...
    def matrix(
        self,
        sources: _Squares,
        targets: _Squares | None = None,
        piece: str | None = None,
        board: _Board | None = None,
        blocked: _Blocked | None = None,
        *,
        work_limit: SupportsIndex | None = None,
    ) -> NDArray[np.int32 | np.int64 | _IfCosts]: ...
    def next_steps(
        self,
        sources: _Squares,
        targets: _Squares,
        piece: str | None = None,
        board: _Board | None = None,
        blocked: _Blocked | None = None,
        *,
        work_limit: SupportsIndex | None = None,
    ) -> NDArray[np.int64]: ...
    def path(
        self,
        source: _Square,
        target: _Squares,
        piece: str | None = None,
        board: _Board | None = None,
        blocked: _Blocked | None = None,
        *,
        closest: bool = False,
        work_limit: SupportsIndex | None = None,
    ) -> list[_Pair] | None: ...
    def nearest(
        self,
        sources: _Squares,
        targets: _Starting,
        piece: str | None = None,
        board: _Board | None = None,
        blocked: _Blocked | None = None,
        *,
        start: _Starts | None = None,
        work_limit: SupportsIndex | None = None,
    ) -> tuple[NDArray[np.int32 | np.int64 | _IfCosts], NDArray[np.int64]]: ...
    def flow(
        self,
        targets: _Starting,
        piece: str | None = None,
        board: _Board | None = None,
        blocked: _Blocked | None = None,
        *,
        start: _Starts | None = None,
        work_limit: SupportsIndex | None = None,
    ) -> tuple[NDArray[np.int64], NDArray[np.int64]]: ...
    @overload
    def field(
        self,
        sources: _Starting,
        piece: str | None = None,
        board: _Board | None = None,
        blocked: _Blocked | None = None,
        *,
        start: _Starts | None = None,
        toward: bool = False,
        max_moves: SupportsIndex | None = None,
        max_cost: SupportsFloat | None = None,
        with_origin: Literal[False] = False,
        crop: Literal[False] = False,
        work_limit: SupportsIndex | None = None,
    ) -> NDArray[np.int32 | _IfCosts]: ...
    @overload
    def field(
        self,
        sources: _Starting,
        piece: str | None = None,
        board: _Board | None = None,
        blocked: _Blocked | None = None,
        *,
        start: _Starts | None = None,
        toward: bool = False,
        max_moves: SupportsIndex | None = None,
        max_cost: SupportsFloat | None = None,
        with_origin: Literal[True],
        crop: bool = False,
        work_limit: SupportsIndex | None = None,
    ) -> tuple[NDArray[np.int32 | _IfCosts], _Pair]: ...
    @overload
    def field(
        self,
        sources: _Starting,
        piece: str | None = None,
        board: _Board | None = None,
        blocked: _Blocked | None = None,
        *,
        start: _Starts | None = None,
        toward: bool = False,
        max_moves: SupportsIndex | None = None,
        max_cost: SupportsFloat | None = None,
        with_origin: bool = False,
        crop: Literal[True],
        work_limit: SupportsIndex | None = None,
    ) -> tuple[NDArray[np.int32 | _IfCosts], _Pair]: ...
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
    def map(self) -> Map: ...
    @property
    def file(self) -> Path: ...
    @property
    def checksum(self) -> int: ...
    @property
    def piece(self) -> str: ...
    @property
    def board(self) -> _Pair: ...

def open(path: _File, *, mmap: bool = False) -> Tables: ...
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
def bitboard(piece: str, board: SupportsIndex | _List[SupportsIndex] | str = 8) -> Bitboard: ...
def pieces() -> dict[str, str]: ...
def steps(piece: str) -> list[_Pair]: ...
def _restore_map(
    board: str,
    walls: bytes | list[_Pair],
    settled: bytes | list[_Pair],
    rows: list[str] | None,
    costs: _Costs | None = None,
    diagonal: str | None = None,
    file: _File | None = None,
) -> Map: ...
def _reopen(path: _File, checksum: int, mmap: bool) -> Tables: ...
