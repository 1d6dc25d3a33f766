"""Exact move distances on boards.

>>> import hoptable
>>> hoptable.distance((0, 0), (7, 7))
6

Every query takes these:

piece
    A name, Betza notation or a leaper such as "1,3". The default is the knight.
board
    A side (8 by default), (rows, columns), "infinite", or a map: a Map, a text of "." and "#", a
    pathlib.Path to a map file, or a 2-D boolean array that is true for walls. A map needs a piece.
    A Map is read only once, can change, and can be told which characters or numbers are walls.
    With its costs or diagonal, answers are least total costs, as floats.
blocked
    Further walls: some squares, or a boolean array of the board's shape.
work_limit
    The most steps of a search on an infinite or huge board. The default is 100 million.

A square is (row, column) from 0 with row 0 on top, or a text such as "a1", the bottom left corner.
On a map of characters, one character such as "S" names the source or target that holds it.
A source or target on a wall is unreachable, and gives a WallWarning.
"""

from ._native import (
    Bitboard,
    Map,
    TableError,
    Tables,
    WallWarning,
    __version__,
    _Queries,
    bake,
    bitboard,
    generate,
    open,
    pieces,
    steps,
)

_queries = _Queries()
count = _queries.count
distance = _queries.distance
distances = _queries.distances
field = _queries.field
flow = _queries.flow
matrix = _queries.matrix
nearest = _queries.nearest
next_step = _queries.next_step
next_steps = _queries.next_steps
path = _queries.path


def _shared_queries() -> _Queries:
    """Unpickles the object whose methods are this module's queries."""
    return _queries


__all__ = [
    "Bitboard",
    "Map",
    "TableError",
    "Tables",
    "WallWarning",
    "__version__",
    "bake",
    "bitboard",
    "count",
    "distance",
    "distances",
    "field",
    "flow",
    "generate",
    "matrix",
    "nearest",
    "next_step",
    "next_steps",
    "open",
    "path",
    "pieces",
    "steps",
]
