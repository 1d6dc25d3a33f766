"""Compares hoptable's move sets with Fairy-Stockfish's: fairy_stockfish.py PATH/TO/hoptable"""

import importlib
import itertools
import json
import random
import re
import subprocess
import sys
from collections.abc import Iterator
from typing import NamedTuple

# pyffish is a C extension, loaded by name so that type checks need no stubs for it.
engine = importlib.import_module("pyffish")

Square = tuple[int, int]
ROWS, COLS = 10, 12
SQUARES = list(itertools.product(range(ROWS), range(COLS)))

# Fairy-Stockfish's own piece types where it has them, so that our definitions are checked too.
BUILT_IN = {
    **{name: name for name in ["knight", "bishop", "rook", "queen", "wazir", "fers", "alfil"]},
    **{name: name for name in ["archbishop", "chancellor", "amazon", "centaur", "gold"]},
    **{name: name for name in ["silver", "lance", "horse", "elephant"]},
    "king": "commoner",
    "shogi-knight": "shogiKnight",
    "shogi-pawn": "shogiPawn",
    "dragon": "bers",
    "dragon-horse": "dragonHorse",
}
CUSTOM = {"dabbaba": "D", "camel": "C", "zebra": "Z", "nightrider": "NN", "hex": "WfrFblF"}
INEXPRESSIBLE = {"giraffe", "antelope", "king-no-corners", "king-no-squeeze"}
COMPOUNDS = "WfF FfW BN RN QN KN RF BW FAD WAD NCZ mRcpR fmWfceF mNcB mcW fmWifmnD fRbB W2F3 RnN"


class Scene(NamedTuple):
    start: Square
    walls: frozenset[Square]


class Case(NamedTuple):
    piece: str
    definition: str
    flip: bool = False
    # Fairy-Stockfish gives riders of D, A, H, C, Z and G no moves at all. For those it supplies
    # the single leaps, and this script repeats each up to so many times.
    repeats: int = 1


def scene(start: Square, density: float, seed: int) -> Scene:
    rng = random.Random(seed)
    return Scene(start, frozenset(s for s in SQUARES if s != start and rng.random() < density))


CENTRE = (4, 5)
PLAIN_SCENES = [scene(CENTRE, 0, 0), scene(CENTRE, 0.25, 1)]
MORE_SCENES = [scene(corner, 0, 0) for corner in [(9, 0), (0, 11)]] + [
    scene(CENTRE, 0.3, seed) for seed in range(2, 14)
]


def our_moves(program: str, case: Case, at: Scene) -> set[Square] | None:
    """The squares one move away, or None if the piece is refused."""
    command = [program, "field", f"{at.start[0]},{at.start[1]}", "--piece", case.piece]
    command += ["--board", f"{ROWS}x{COLS}", "--max-moves", "1", "--format", "csv"]
    command += ["--flip"] * case.flip
    command += [f"--blocked={row},{col}" for row, col in at.walls]
    run = subprocess.run(command, capture_output=True, text=True, check=False)
    if run.returncode == 2 and "at position" in run.stderr:
        return None
    run.check_returncode()
    grid = [line.split(",") for line in run.stdout.splitlines()]
    return {(row, col) for row, col in SQUARES if grid[row][col] == "1"}


def their_moves(variant: str, case: Case, at: Scene) -> set[Square]:
    # Walls are immobile pieces of the mover's own side: they block, and cannot be taken.
    cells = {**dict.fromkeys(at.walls, "X"), at.start: "A"}
    ranks = "/".join("".join(cells.get((r, c), ".") for c in range(COLS)) for r in range(ROWS))
    ranks = re.sub(r"\.+", lambda run: str(len(run[0])), ranks)
    fen = f"{ranks.lower()} b - - 0 1" if case.flip else f"{ranks} w - - 0 1"
    targets = (
        re.findall(r"([a-l])(\d+)", move)[1] for move in engine.legal_moves(variant, fen, [])
    )
    moves: set[Square] = set()
    for file, rank in targets:
        row, col = at.start
        rows, cols = ROWS - int(rank) - row, ord(file) - ord("a") - col
        ray = ((row + n * rows, col + n * cols) for n in range(1, case.repeats + 1))
        moves.update(itertools.takewhile(lambda s: s in SQUARES and s not in at.walls, ray))
    return moves


def define(variant: str, case: Case) -> None:
    absent = [f"{name} = -" for name in ["king", "queen", "rook", "bishop", "knight", "pawn"]]
    kind = case.definition.split()[0]
    lines = [f"[{variant}]", f"maxRank = {ROWS}", f"maxFile = {COLS}", "castling = false"]
    lines += [line for line in absent if line.split()[0] != kind]
    lines += ["doubleStepRegionWhite = -", "doubleStepRegionBlack = -"]
    engine.load_variant_config("\n".join([*lines, "immobile = x", case.definition, ""]))


def custom(betza: str) -> str:
    return f"customPiece1 = a:{betza}"


def named_cases(program: str) -> Iterator[Case]:
    listing = subprocess.check_output([program, "pieces", "--json"], text=True)
    for name in (json.loads(line)["name"] for line in listing.splitlines()):
        if name not in INEXPRESSIBLE:
            definition = f"{BUILT_IN[name]} = a" if name in BUILT_IN else custom(CUSTOM[name])
            yield from (Case(name, definition, flip) for flip in [False, True])


def sweep(prefixes: list[str]) -> Iterator[Case]:
    for prefix, atom in itertools.product(prefixes, "WFDNAHCZGKRBQ"):
        leaper = prefix + atom
        yield from (Case(betza, custom(betza)) for betza in [leaper, f"{prefix}n{atom}"])
        for suffix, repeats in [(atom, COLS), ("0", COLS), ("1", 1), ("2", 2), ("3", 3)]:
            if atom in "DAHCZG":
                yield Case(leaper + suffix, custom(leaper), repeats=repeats)
            else:
                yield Case(leaper + suffix, custom(leaper + suffix))


def main(program: str) -> int:
    letters = "fblrvsh"
    directions = [*letters, *map("".join, itertools.product(letters, repeat=2))]
    directions += ["flbr", "frl", "ffbs", "fsb", "fhb", "fms"]
    required = [*named_cases(program), *(Case(b, custom(b)) for b in COMPOUNDS.split())]
    required += [Case(b, custom(b), flip=True) for b in ["lW", "frN", "frFlR"]]
    thorough = [*required, *sweep([""])]
    cases = [(case, PLAIN_SCENES + MORE_SCENES) for case in thorough]
    cases += [(case, PLAIN_SCENES) for case in sweep(directions)]
    compared = refused = wrong = 0
    for number, (case, scenes) in enumerate(cases):
        first = our_moves(program, case, scenes[0])
        if first is None and case not in required:
            refused += 1
            continue
        compared += 1
        define(f"case{number}", case)
        for at in scenes:
            ours = first if at is scenes[0] else our_moves(program, case, at)
            theirs = their_moves(f"case{number}", case, at)
            if ours != theirs:
                wrong += 1
                apart = sorted((ours or set()) ^ theirs)
                print(f"{case} from {at.start} with {len(at.walls)} walls differs at {apart}")
                break
    print(f"{compared} pieces compared, {wrong} differ; {refused} spellings refused")
    return int(wrong > 0 or compared < refused)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
