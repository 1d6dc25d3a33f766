"""What the stubs admit works, and what raises they refuse."""

import re
import runpy
from pathlib import Path

import pytest
from mypy import api

HEAD = """
from collections import deque
from fractions import Fraction
from hoptable import Map, bitboard, distance, distances, field
"""
ADMITTED = """
assert distance(range(2), deque([2, 2]), board=range(5, 7)) == 1
assert distances(deque([range(2)]), range(2, 4), blocked=deque([range(4, 6)])).tolist() == [4]
assert field(deque("SE"), "wazir", Map(deque([deque("S.E")]))).tolist() == [[0, 1, 0]]
assert Map(deque([range(3)]), walls=deque([Fraction(2)])).cost(range(0, 4, 2)) is None
assert bitboard("knight", deque([3, 4])).board == (3, 4)
assert field({(0, 0): Fraction(1, 2)}, "wazir", (1, 2)).tolist() == [[0.5, 1.5]]
level = Map(costs=deque([range(1, 3), range(3, 5)]), diagonal=Fraction(3, 2))
level.set_cost(deque([1, 1]), Fraction(1, 2))
assert field((0, 0), "king", level, max_cost=Fraction(7, 3)).tolist() == [[0, 2], [-1, 0.75]]
"""
REFUSED = [
    "Map()",
    "Map(diagonal=1.5)",
    "Map(costs=[[1]], walls=1)",
    "Map(Map(8), walls='#')",
    "Map((3, 4), open='.')",
    "Map(costs=[[Fraction(1, 2)]])",
    "Map([[Fraction(1, 2)]], walls=1)",
    "distance(b'a1', 'a2')",
    "distance('a1', 'a2', board=b'88')",
]


def test_the_stubs_admit_what_works_and_refuse_what_raises(tmp_path: Path):
    program = tmp_path / "program.py"
    program.write_text(HEAD + ADMITTED)
    names = runpy.run_path(str(program))
    for call in REFUSED:
        with pytest.raises((TypeError, ValueError)):
            eval(call, names)

    program.write_text(HEAD + ADMITTED + "\n".join(REFUSED))
    report = api.run(["--strict", "--cache-dir", str(tmp_path / "cache"), str(program)])[0]
    lines = program.read_text().splitlines()
    numbers = {int(n) for n in re.findall(r"program\.py:(\d+): error", report)}
    assert [lines[number - 1] for number in sorted(numbers)] == REFUSED, report
