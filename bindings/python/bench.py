"""Times the package beside python-chess, the Rust slice lookup, SciPy and python-tcod, in one run.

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
from random import Random

import chess
import hoptable
import numpy as np
import tcod.path
from numpy.typing import NDArray
from scipy.sparse import csgraph, csr_array

ROUNDS = 25
SIDE = 500
TARGET = Path(os.environ.get("CARGO_TARGET_DIR", Path(__file__).parents[2] / "target"))
C_LIBRARY = os.environ.get("HOPTABLE_LIBRARY", TARGET / "release/libhoptable_c.so")
GAME_MAP = Path(__file__).parents[3] / "shared/cases/maps/den520d.map"
# tcod adds integers, so it gets the factors in tenths.
STRAIGHT, DIAGONAL = 10, 14


def report(what: str, ours: float, theirs: float, rival: str, unit: str, target: str) -> None:
    ratio = f"{theirs / ours:.1f}x faster" if ours < theirs else f"{ours / theirs:.1f}x its time"
    print(f"{what:44} {ours:7.2f} {unit}  {rival:22} {theirs:7.2f} {unit}  {ratio} ({target})")


def least(timers: list[timeit.Timer], calls: int, turns: int = ROUNDS) -> list[float]:
    """Seconds a call. The timers take turns, so a busy moment hits them alike."""
    rounds = [[timer.timeit(calls) / calls for timer in timers] for _ in range(turns)]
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


def knight_flood(start: int, target: int, occupied: int) -> int | None:
    """The flood that an engine's author would write."""
    goal, frontier, moves = 1 << target, 1 << start, 0
    unseen = (0xFFFF_FFFF_FFFF_FFFF ^ occupied | goal) & ~frontier
    while frontier:
        if frontier & goal:
            return moves
        one = frontier >> 1 & 0x7F7F_7F7F_7F7F_7F7F | frontier << 1 & 0xFEFE_FEFE_FEFE_FEFE
        two = frontier >> 2 & 0x3F3F_3F3F_3F3F_3F3F | frontier << 2 & 0xFCFC_FCFC_FCFC_FCFC
        frontier = (one << 16 | one >> 16 | two << 8 | two >> 8) & unseen
        unseen ^= frontier
        moves += 1
    return None


def king_flood(start: int, target: int, occupied: int) -> int | None:
    goal, frontier, moves = 1 << target, 1 << start, 0
    unseen = (0xFFFF_FFFF_FFFF_FFFF ^ occupied | goal) & ~frontier
    while frontier:
        if frontier & goal:
            return moves
        frontier |= frontier >> 1 & 0x7F7F_7F7F_7F7F_7F7F | frontier << 1 & 0xFEFE_FEFE_FEFE_FEFE
        frontier = (frontier | frontier << 8 | frontier >> 8) & unseen
        unseen ^= frontier
        moves += 1
    return None


def game_queries(kind: chess.PieceType) -> list[tuple[int, int, int]]:
    """From each such piece to the enemy king, in the positions of random games."""
    rng, queries = Random(1), []
    for _ in range(20):
        board = chess.Board()
        while board.ply() < 80 and not board.is_game_over():
            board.push(rng.choice(list(board.legal_moves)))
            (king,) = board.pieces(chess.KING, not board.turn)
            queries += [(at, king, board.occupied) for at in board.pieces(kind, board.turn)]
    return queries


def bitboards() -> None:
    """Both sides' times include the loop over the queries."""
    loop = "for start, target, occupied in queries: call(start, target, occupied)"
    for kind, flood in ((chess.KNIGHT, knight_flood), (chess.KING, king_flood)):
        handle, queries = hoptable.bitboard(chess.piece_name(kind)), game_queries(kind)
        assert all(handle(*query) == flood(*query) for query in queries)
        calls = (handle, handle.distance, flood)
        timers = [timeit.Timer(loop, globals={"call": call, "queries": queries}) for call in calls]
        *times, theirs = (seconds * 1e9 / len(queries) for seconds in least(timers, 1, turns=200))
        for form, ours in zip(("called", ".distance"), times, strict=True):
            what = f"{handle.piece}'s bitboard, {form}"
            report(what, ours, theirs, "pure Python flood", "ns", "target: 15x faster")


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


def near_fields() -> None:
    """A field within a few moves on a large board, beside the same on a small one."""
    calls = {
        # Only the small board has a table, so the large one is searched.
        "empty": "field(at, 'knight', side, max_moves=6, crop=crop)",
        "walls": "field(at, 'knight', level, max_moves=6, crop=crop)",
        "costs": "field(at, 'king', swamp, max_cost=12, crop=crop)",
    }
    settings = []
    for side in (2048, 32):
        # The same squares are in reach on both boards.
        terrain = np.tile(np.random.default_rng(4).integers(5, size=(32, 32)), [side // 32] * 2)
        terrain[16, 16] = 1
        maps = {"level": hoptable.Map(terrain == 0), "swamp": hoptable.Map(costs=terrain, walls=0)}
        settings.append(maps | {"field": hoptable.field, "side": side, "at": (16, 16)})
    for crop, repeats, target in ((True, 200, "target: the same"), (False, 1, "fills the board")):
        for kind, call in calls.items():
            timers = [timeit.Timer(call, globals=names | {"crop": crop}) for names in settings]
            large, small = least(timers, repeats)
            what = f"near field, 2048x2048, {kind}, crop={crop}"
            report(what, large * 1e6, small * 1e6, "32x32", "us", target)


def game_walls() -> tuple[str, NDArray[np.bool_]]:
    """den520d if it is at hand, and otherwise scattered blocks on a board of its size."""
    if GAME_MAP.exists():
        rows = GAME_MAP.read_text().splitlines()[4:]
        return GAME_MAP.stem, np.array([[cell != "." for cell in row] for row in rows])
    blocks = np.random.default_rng(1).random((32, 32)) < 0.3
    return "blocks", blocks.repeat(8, axis=0).repeat(8, axis=1)


def costs(name: str, terrain: NDArray[np.int32]) -> None:
    """A king's cheapest paths and fields. Each side prepares the map once, outside the timing."""
    level = hoptable.Map(costs=terrain, walls=0, diagonal=DIAGONAL / STRAIGHT)
    graph = tcod.path.SimpleGraph(cost=terrain, cardinal=STRAIGHT, diagonal=DIAGONAL)
    astar = tcod.path.AStar(terrain, DIAGONAL / STRAIGHT)
    random = np.random.default_rng(2)
    # The largest of a few squares' regions, so that every pair has a path.
    starts = random.choice(np.argwhere(terrain > 0), 5)
    region = max((np.argwhere(hoptable.field(at, "king", level) >= 0) for at in starts), key=len)
    pairs = [((a, b), (c, d)) for (a, b), (c, d) in random.choice(region, (50, 2)).tolist()]
    source = pairs[0][0]

    def our_paths() -> list[object]:
        return [hoptable.path(start, goal, "king", level) for start, goal in pairs]

    def pathfinder_paths() -> list[NDArray[np.intc]]:
        paths = []
        for start, goal in pairs:
            finder = tcod.path.Pathfinder(graph)
            finder.add_root(start)
            paths.append(finder.path_to(goal))
        return paths

    def astar_paths() -> list[object]:
        return [astar.get_path(*start, *goal) for start, goal in pairs]

    def their_field() -> NDArray[np.integer]:
        grid = tcod.path.maxarray(terrain.shape, np.int32)
        grid[source] = 0
        return tcod.path.dijkstra2d(grid, terrain, STRAIGHT, DIAGONAL, out=grid)

    our_field = partial(hoptable.field, source, "king", level)
    reached = our_field() >= 0
    assert np.allclose(our_field()[reached] * STRAIGHT, their_field()[reached])
    assert all(our_paths()) and all(map(len, pathfinder_paths()))

    target, scale = "target: 3x faster", 1e3 / len(pairs)
    timers = [timeit.Timer(paths) for paths in (our_paths, pathfinder_paths, astar_paths)]
    ours, *rivals = least(timers, 1, turns=5)
    for rival, theirs in zip(("tcod Pathfinder", "tcod AStar"), rivals, strict=True):
        report(f"path, {name}", ours * scale, theirs * scale, rival, "ms", target)
    ours, theirs = least([timeit.Timer(our_field), timeit.Timer(their_field)], 1)
    report(f"field, {name}", ours * 1e3, theirs * 1e3, "tcod dijkstra2d", "ms", target)
    start_values(name, terrain, level, random.choice(region, 200, replace=False))


def start_values(
    name: str, terrain: NDArray[np.int32], level: hoptable.Map, squares: NDArray[np.intp]
) -> None:
    tenths = np.random.default_rng(5).integers(500, size=len(squares))
    ours = partial(hoptable.field, squares, "king", level, start=tenths / STRAIGHT)

    def theirs() -> NDArray[np.integer]:
        grid = tcod.path.maxarray(terrain.shape, np.int32)
        grid[tuple(squares.T)] = tenths
        return tcod.path.dijkstra2d(grid, terrain, STRAIGHT, DIAGONAL, out=grid)

    expected = np.where(theirs() == np.iinfo(np.int32).max, -1, theirs() / STRAIGHT)
    assert np.array_equal(ours(), expected)
    a, b = least([timeit.Timer(ours), timeit.Timer(theirs)], 1)
    report(f"start values, {name}", a * 1e3, b * 1e3, "tcod dijkstra2d", "ms", "target: 3x faster")


def one_target() -> None:
    """Many queries to one target share a field, as a matrix does."""
    walls = np.random.default_rng(6).random((1000, 1000)) < 0.2
    squares = np.random.default_rng(7).choice(np.argwhere(~walls), 101)
    asked = (squares[1:], squares[0], "king", hoptable.Map(walls))
    assert np.array_equal(hoptable.distances(*asked), hoptable.matrix(*asked).ravel())
    calls = (hoptable.distances, hoptable.next_steps, hoptable.matrix)
    *times, theirs = least([timeit.Timer(partial(call, *asked)) for call in calls], 1, turns=5)
    for name, ours in zip(("distances", "next_steps"), times, strict=True):
        what = f"{name}, 100 sources to one target"
        report(what, ours * 1e3, theirs * 1e3, "matrix", "ms", "target: about the same")


def game_costs() -> None:
    name, walls = game_walls()
    terrain = np.random.default_rng(3).integers(1, 10, walls.shape, dtype=np.int32)
    costs(f"{name}, diagonal 1.4", (~walls).astype(np.int32))
    costs(f"{name}, diagonal 1.4, costs 1 to 9", terrain * ~walls)


if __name__ == "__main__":
    single()
    bitboards()
    short_paths()
    near_fields()
    for side in (8, SIDE):
        for count in (100_000, 1_000_000):
            arrays(side, count)
    field()
    one_target()
    game_costs()
