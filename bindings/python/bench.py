"""Times the package beside python-chess, the Rust slice lookup and SciPy, in one run."""

import timeit
from functools import partial

import chess
import hoptable
import numpy as np
from hoptable._native import _slice_seconds
from scipy.sparse import csgraph, csr_array

ROUNDS = 25
SIDE = 500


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


def arrays(side: int, count: int) -> None:
    queries = np.random.default_rng(1).integers(side, size=(count, 4), dtype=np.uint32)
    for dtype in ("int32", "int64"):
        sources, targets = queries[:, :2].astype(dtype), queries[:, 2:].astype(dtype)
        timer = timeit.Timer(partial(hoptable.distances, sources, targets, board=side))
        ours = theirs = float("inf")
        for _ in range(ROUNDS):
            ours = min(ours, *timer.repeat(3, 1))
            theirs = min(theirs, _slice_seconds(queries, side, 3))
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


if __name__ == "__main__":
    single()
    for side in (8, SIDE):
        for count in (100_000, 1_000_000):
            arrays(side, count)
    field()
