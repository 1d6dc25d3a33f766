"""Times the package beside python-chess, the Rust slice lookup and SciPy, in one run.

It reaches the slice lookup through the C library, so run `make -C bindings/c` first.
HOPTABLE_LIBRARY names another copy of that library.
"""

import os
import tempfile
import timeit
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from ctypes import CDLL, byref, c_size_t, c_uint64, c_void_p, memset
from functools import partial
from pathlib import Path

import chess
import hoptable
import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csgraph, csr_array

ROUNDS = 25
SIDE = 500
TARGET = Path(os.environ.get("CARGO_TARGET_DIR", Path(__file__).parents[2] / "target"))
C_LIBRARY = os.environ.get("HOPTABLE_LIBRARY", TARGET / "release/libhoptable_c.so")


def report(what: str, ours: float, theirs: float, rival: str, unit: str, target: str) -> None:
    ratio = f"{theirs / ours:.1f}x faster" if ours < theirs else f"{ours / theirs:.1f}x its time"
    print(f"{what:44} {ours:7.2f} {unit}  {rival:22} {theirs:7.2f} {unit}  {ratio} ({target})")


def least(timers: list[timeit.Timer], calls: int) -> list[float]:
    """Seconds a call. The timers take turns, so a busy moment hits them alike."""
    rounds = [[timer.timeit(calls) / calls for timer in timers] for _ in range(ROUNDS)]
    return [min(times) for times in zip(*rounds, strict=True)]


def single() -> None:
    names = {"distance": hoptable.distance, "rival": chess.square_knight_distance}
    assert hoptable.distance((0, 0), (7, 7)) == chess.square_knight_distance(56, 7)
    calls = [
        "distance((0, 0), (7, 7))",
        "distance((0, 0), (3, 4))",
        "distance((0, 0), (7, 7), 'knight', 8)",
    ]
    rivals = ["rival(56, 7)", "rival(56, 36)", "rival(56, 7)"]
    for call, rival in zip(calls, rivals, strict=True):
        ours, theirs = least([timeit.Timer(code, globals=names) for code in (call, rival)], 10_000)
        report(call, ours * 1e9, theirs * 1e9, "python-chess", "ns", "target: 3x faster")


@contextmanager
def slice_lookup(
    side: int, queries: NDArray[np.uint32], answers: NDArray[np.int32]
) -> Iterator[Callable[[], int]]:
    """A call that fills `answers` for the knight by `Lookup::distances`, and returns a status."""
    c = CDLL(str(C_LIBRARY))
    tables, knight, lookup = c_void_p(), c_void_p(), c_void_p()
    try:
        if (
            c.hoptable_tables_builtin(byref(tables))
            or c.hoptable_piece_parse(b"knight", byref(knight))
            or c.hoptable_lookup_new(tables, knight, c_uint64(side), c_uint64(side), byref(lookup))
        ):
            raise RuntimeError(f"the C library has no knight's table for a side of {side}")
        inputs, outputs = c_void_p(queries.ctypes.data), c_void_p(answers.ctypes.data)
        yield partial(c.hoptable_lookup_distances, lookup, inputs, c_size_t(len(queries)), outputs)
    finally:
        c.hoptable_lookup_free(lookup)
        c.hoptable_piece_free(knight)
        c.hoptable_tables_free(tables)


def arrays(side: int, count: int) -> None:
    queries = np.random.default_rng(1).integers(side, size=(count, 4), dtype=np.uint32)
    for dtype in ("int32", "int64"):
        sources, targets = queries[:, :2].astype(dtype), queries[:, 2:].astype(dtype)
        call = partial(hoptable.distances, sources, targets, board=side)
        answers = np.zeros(count, np.int32)
        # The C function clears the answers first. That, and the call through ctypes, are no part of
        # the slice lookup, so their time is taken off.
        clear = partial(memset, answers.ctypes.data, 0, answers.nbytes)
        ours = theirs = overhead = float("inf")
        with slice_lookup(side, queries, answers) as rival:
            assert rival() == 0 and np.array_equal(answers, call())
            for _ in range(ROUNDS):
                ours = min(ours, *timeit.repeat(call, repeat=3, number=1))
                theirs = min(theirs, *timeit.repeat(rival, repeat=3, number=1))
                overhead = min(overhead, *timeit.repeat(clear, repeat=3, number=1))
        theirs -= overhead
        what, scale = f"distances, {count:,} {dtype}, {side}x{side}", 1e9 / count
        report(what, ours * scale, theirs * scale, "Rust slice", "ns", "target: at most 3x")


def knight_graph() -> csr_array:
    row, col = np.divmod(np.arange(SIDE * SIDE), SIDE)
    edges = []
    for down, across in ((a, b) for a in range(-2, 3) for b in range(-2, 3) if abs(a * b) == 2):
        to_row, to_col = row + down, col + across
        start = np.flatnonzero((to_row >= 0) & (to_row < SIDE) & (to_col >= 0) & (to_col < SIDE))
        edges.append(np.stack([start, start + down * SIDE + across]))
    starts, ends = np.concatenate(edges, axis=1).astype(np.int32)
    return csr_array((np.ones(len(starts)), (starts, ends)), shape=(SIDE * SIDE,) * 2)


def field() -> None:
    ours = partial(hoptable.field, (0, 0), board=SIDE)
    theirs = partial(csgraph.dijkstra, knight_graph(), indices=0)
    assert np.array_equal(ours().ravel(), theirs())
    a, b = least([timeit.Timer(ours), timeit.Timer(theirs)], 1)
    what = f"knight field, {SIDE}x{SIDE}"
    report(what, a * 1e3, b * 1e3, "csgraph.dijkstra", "ms", "target: 10x faster")


def short_paths() -> None:
    """A three-step path on a large Map beside the same on a small one."""
    calls = {
        "as it is": "path(a, b, 'wazir', level)",
        "after block": "level.block(c); path(a, b, 'wazir', level); level.unblock(c)",
        "with blocked": "path(a, b, 'wazir', level, [c])",
        "baked": "baked.path(a, b, board=level)",
        "baked, blocked": "baked.path(a, b, board=level, blocked=[c])",
    }
    with tempfile.TemporaryDirectory() as folder:
        settings = []
        for side in (2048, 32):
            # One room, so that baking is quick. A copy or comparison would still take in every wall.
            walls = np.ones((side, side), bool)
            walls[1:31, 1:31] = False
            level, file = hoptable.Map(walls), Path(folder, f"{side}.hop")
            hoptable.bake(file, "wazir", level)
            names = {"path": hoptable.path, "level": level, "baked": hoptable.open(file)}
            settings.append(names | {"a": (9, 9), "b": (10, 11), "c": (9, 10)})
        for what, call in calls.items():
            large, small = least([timeit.Timer(call, globals=names) for names in settings], 1000)
            what = f"3 steps, 2048x2048 Map, {what}"
            report(what, large * 1e6, small * 1e6, "32x32 Map", "us", "target: the same")


if __name__ == "__main__":
    single()
    short_paths()
    for side in (8, SIDE):
        for count in (100_000, 1_000_000):
            arrays(side, count)
    field()
