"""Tries the limits of docs/limits.md from both sides.

Usage: limits.py PROGRAM, where PROGRAM is an optimised build of hoptable.
"""

import os
import re
import resource
import subprocess
import sys
import tempfile
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice, product, repeat
from pathlib import Path

MIB = 1 << 20
MEMORY_CAP = 3 << 30
# The cap only catches a hang. It is on CPU time, which a busy machine does not stretch.
CPU_SECONDS = 300


@dataclass
class Run:
    status: int
    out: str
    err: str
    seconds: float
    mib: float


class Program:
    """Runs hoptable under the caps, and counts what goes wrong."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.failures = 0

    def run(self, command: str) -> Run:
        def cap() -> None:
            resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))
            resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS, CPU_SECONDS))
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))

        # Each thread's malloc arena would take address space, so the cap would depend on cores.
        env = os.environ | {"MALLOC_ARENA_MAX": "1", "RAYON_NUM_THREADS": "2", "NO_COLOR": "1"}
        with open("stdout", "w+", errors="replace") as out, open("stderr", "w+") as err:
            args = [str(self.path), *command.split()]
            # This script has no threads, so preexec_fn is safe.
            child = subprocess.Popen(args, stdout=out, stderr=err, env=env, preexec_fn=cap)  # noqa: PLW1509
            _, status, usage = os.wait4(child.pid, 0)
            child.returncode = os.waitstatus_to_exitcode(status)
            out.seek(0)
            err.seek(0)
            cpu, mib = usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024
            return Run(child.returncode, out.read(4096).strip(), err.read(4096), cpu, mib)

    def expect(self, holds: bool, command: str, wanted: str, run: Run) -> None:
        print(f"{'ok  ' if holds else 'FAIL'} {run.seconds:5.2f} s  {command[:100]}", flush=True)
        if not holds:
            self.failures += 1
            print(f"  wanted {wanted}, got status {run.status}: {run.out[:80]} {run.err[:400]}")

    def answers(self, command: str, answer: object = "") -> None:
        run = self.run(command)
        self.expect(run.status == 0 and run.out == str(answer), command, repr(answer), run)

    def refuses(self, command: str, limit: object) -> None:
        run = self.run(command)
        named = str(limit) in run.err.replace(",", "")
        self.expect(run.status == 2 and named, command, f"a refusal naming {limit}", run)

    def names_a_budget(self, bake: str, mib: int) -> None:
        """Expects a refusal at `mib`, and a bake within the budget that it names."""
        command = f"{bake} --memory-mib {mib}"
        refusal = self.run(command)
        named = re.search(r"(\d+) MiB works", refusal.err)
        self.expect(refusal.status == 2 and bool(named), command, "a budget that works", refusal)
        if named:
            command = f"{bake} --memory-mib {named[1]}"
            run = self.run(command)
            holds = run.status == 0 and run.mib <= int(named[1])
            self.expect(holds, command, f"a bake within the budget, not {run.mib:.0f} MiB", run)

    def writes(self, command: str, size: int, tail: bytes) -> None:
        """Expects `size` bytes of output, after any short header, that end in `tail`."""
        run = self.run(command)
        with open("stdout", "rb") as out:
            found = out.seek(0, os.SEEK_END)
            out.seek(max(0, found - len(tail)))
            holds = run.status == 0 and 0 <= found - size <= 128 and out.read() == tail
        self.expect(holds, command, f"{size} bytes ending in {tail!r}", run)


def write(name: str, *parts: Iterable[str]) -> str:
    with open(name, "w") as file:
        for part in parts:
            file.writelines(part)
    return name


def open_map(rows: int, cols: int) -> str:
    return write(f"{rows}x{cols}.txt", repeat("." * cols + "\n", rows))


def rooms(side: int) -> str:
    """Rooms 15 squares wide, with a door in the middle of each wall."""
    wall, plain = "#" * 7 + "." + "#" * 8, "." * 15 + "#"
    room = [plain] * 7 + ["." * 16] + [plain] * 7 + [wall]
    rows = ((room[row % 16] * side)[:side] + "\n" for row in range(side))
    return write(f"rooms{side}.txt", rows)


def boards(p: Program) -> None:
    far = 10**15
    p.answers(f"distance 0,0 {far - 1},{far - 1} --board {far}", 2 * (far - 1) // 3)
    for piece, moves in {"bishop": 1, "rook": 2, "queen": 1, "camel": 500_000_001}.items():
        p.answers(f"distance 0,0 999999999,999999999 --board {10**9} --piece {piece}", moves)
    p.refuses(f"distance 0,0 1,2 --board {far + 1}", "10^15")
    p.answers(f"distance -{far},-{far} {far},{far} --board infinite --piece wazir", 4 * far)
    p.refuses(f"distance 0,0 0,{far + 1} --board infinite", "10^15")
    p.refuses(f"distance -{far + 1},0 0,0 --board infinite", "10^15")
    p.answers("distance a1 z1 --board 26 --piece king", 25)
    p.refuses("distance a1 z1 --board 27 --piece king", 26)


def pieces(p: Program) -> None:
    p.answers("distance 0,0 1,32 --board 40 --piece 1,32", 1)
    p.refuses("distance 0,0 1,33 --board 40 --piece 1,33", 32)
    p.answers("distance 0,0 14000,15000 --board infinite --piece 14,15", 1000)
    p.answers("distance 0,0 22,23 --board 8192 --piece 22,23", 1)
    p.answers("distance 0,0 21000,22000 --board infinite --piece 21,22", 1000)
    p.answers("distance 0,0 0,1 --board infinite --piece 22,23", 45)
    p.refuses("distance 0,0 22000,23000 --board infinite --piece 22,23", 100_000_000)
    leaps = [f"({row},{col})" for row, col in product(range(1, 18), repeat=2)]
    p.answers(f"distance 0,0 2,2 --piece [{','.join(islice(leaps, 256))}]", 1)
    p.refuses(f"distance 0,0 2,2 --piece [{','.join(islice(leaps, 257))}]", 256)
    p.answers("distance a1 h8 --piece R4294967294", 2)
    p.refuses("distance a1 h8 --piece R4294967295", 4294967294)
    p.answers(f"distance a1 h8 --piece {'WF' * 512}", 7)
    p.refuses(f"distance a1 h8 --piece {'WF' * 512}N", 1024)


def searches(p: Program) -> None:
    p.answers("distance 0,0 8191,8191 --board 8192 --piece wazir --blocked 0,1", 16382)
    thin = "distance 0,0 0,{} --board 3x1000000000 --piece bishop"
    p.answers(thin.format(4000), 2000)
    p.refuses(thin.format(4000) + " --work-limit 1000", 1000)
    p.refuses(thin.format(999_999_998), 100_000_000)
    unlimited = f" --work-limit {2**64 - 1}"
    endless = "distance 0,0 {} --board infinite --piece {}".format
    for query in thin.format(999_999_998), endless("22000,23000", "22,23"):
        p.refuses(query + unlimited, "1 GiB")
    p.refuses(endless("1,7", "vRsW") + unlimited, "any work limit")
    walls = write("distant.txt", (f"{n + 9},{-7 * n}\n" for n in range(1_000_000)))
    for piece, to in {"knight": "1,2", "queen": "5,5"}.items():
        p.answers(f"{endless(to, piece)} --blocked @{walls} --work-limit 10000", 1)
    line, most = "path 0,0 0,{} --board infinite --piece wazir", 16_000_000
    digits = sum(most + 1 - 10**power for power in range(8)) + 1
    p.writes(line.format(most), digits + 3 * (most + 1), b" 0,15999999 0,16000000\n")
    p.refuses(line.format(most + 1), most)
    field = "field 0,0 --piece wazir --format npy --board "
    p.writes(field + "8192", 4 << 26, (16382).to_bytes(4, "little"))
    p.refuses(field + "8192x8193", 1 << 26)


def inputs(p: Program) -> None:
    on_map = "distance 0,0 {} --piece wazir --map {}".format
    p.answers(on_map("8191,8191", open_map(8192, 8192)), 16382)
    p.refuses(on_map("0,1", open_map(8193, 8192)), 1 << 26)
    for rows, cols in (1, 10**6), (10**6, 1):
        p.answers(on_map(f"{rows - 1},{cols - 1}", open_map(rows, cols)), 10**6 - 1)
        p.refuses(on_map("0,0", open_map(rows + 1, cols + 1)), 10**6)
    p.refuses(on_map("0,1", write("huge.pgm", ["P5 8193 8192 255 "])), 1 << 26)
    p.refuses(on_map("0,1 --walls 1", write("wide.json", ["[[", "0," * 10**6, "0]]"])), 10**6)
    p.answers(on_map("0,1", write("line.txt", ["..".ljust(MIB), "\n"])), 1)
    p.refuses(on_map("0,1", write("line.txt", ["..".ljust(MIB + 1), "\n"])), "1 MiB")
    blank = " " * 1023 + "\n"
    p.answers(on_map("0,1", write("blank.txt", repeat(blank, 8191), ["..\n"])), 1)
    p.refuses(on_map("0,1", write("blank.txt", repeat(blank, 8193), ["..\n"])), "8 MiB")
    walls = ["b3 c2".ljust(1023) + "\n"] * (16 * 1024)
    p.answers(f"distance a1 h8 --blocked @{write('walls.txt', walls)}", -1)
    p.refuses(f"distance a1 h8 --blocked @{write('walls.txt', walls, [' '])}", "16 MiB")
    p.answers("batch " + write("line.txt", ["a1 h8".ljust(MIB), "\n"]), 6)
    p.refuses("batch " + write("line.txt", ["a1 h8".ljust(MIB + 1), "\n"]), MIB)
    sheet = ["to,note,from\nh8,corners,a1\n"]
    p.answers("batch " + write("titled.csv", repeat("Title\n", 999), sheet), 6)
    p.refuses("batch " + write("titled.csv", repeat("Title\n", 1000), sheet), "line 1")


def tables(p: Program) -> None:
    p.answers("generate -o t.hop --limit 8000 --piece shogi-pawn")
    p.answers("distance 7999,5 0,5 --board 8000 --tables t.hop --table-only", 7999)
    p.answers("generate -o t.hop --limit 5000")
    p.answers("distance 0,0 4998,4998 --board 5000 --tables t.hop --table-only", 3332)
    p.refuses("generate -o t.hop --limit 8001", 8000)
    p.refuses("generate -o t.hop --piece 9,14 --limit 8000", "too costly at limit 8000")
    leapers = [f"--piece W{reach}" for reach in range(1, 258)]
    p.answers(f"generate -o t.hop --limit 2 {' '.join(leapers[:256])}")
    p.answers("distance 0,0 1,1 --board 2 --piece W256 --tables t.hop --table-only", 2)
    p.refuses(f"generate -o t.hop --limit 2 {' '.join(leapers)}", 256)
    p.writes("export --format npy --piece wazir --board 64", 4096**2, bytes([2, 1, 0]))
    p.refuses("export --format npy --piece wazir --board 17x241", 4096)
    bake = "generate -o t.hop --threads 2 --piece {} --map {}".format
    p.answers(bake("lance", open_map(64, 128)))
    p.answers("distance 63,5 0,5 --tables t.hop --table-only", 1)
    p.refuses(bake("lance", open_map(3, 2731)), 8192)
    p.answers(bake("shogi-pawn", open_map(3, 2731)))
    p.answers(bake("wazir", rooms(1024)))
    p.answers("distance 7,7 1015,1015 --tables t.hop --table-only", 2016)
    p.refuses(bake("wazir", rooms(1024)) + " --memory-mib 16", "16 MiB")
    for mib in 16, 150:
        p.names_a_budget(bake("wazir", rooms(1024)), mib)
    p.names_a_budget(bake("king", open_map(400, 400)) + " --diagonal sqrt2", 100)
    p.refuses(bake("knight", open_map(1912, 1800)) + " --memory-mib 1024", "MiB works")


def main() -> None:
    program = Program(Path(sys.argv[1]).resolve())
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for check in boards, pieces, searches, inputs, tables:
            check(program)
    if program.failures:
        sys.exit(f"{program.failures} checks failed")


if __name__ == "__main__":
    main()
