"""Loads exported tables with NumPy and compares every entry with a closed formula."""

import io
import subprocess
import sys

import numpy as np


def check(program: str, rows: int, cols: int, dtype: str) -> None:
    options = ["--format", "npy", "--piece", "wazir", "--board", f"{rows}x{cols}"]
    table = np.load(io.BytesIO(subprocess.check_output([program, "export", *options])))
    row, col = np.divmod(np.arange(rows * cols, dtype=np.int16), cols)
    expected = abs(row[:, None] - row) + abs(col[:, None] - col)
    if table.dtype != dtype or not np.array_equal(table, expected):
        sys.exit(f"the {rows}x{cols} table is wrong")


if __name__ == "__main__":
    check(sys.argv[1], 64, 64, "int8")
    check(sys.argv[1], 3, 200, "int16")
