"""Fails if sibling modules import one another in a circle.

A module and its own children may use each other. An import counts for the two siblings that hold
its ends: `a::x` using `b::y` makes `a` depend on `b`. An import through the library's root would
hide its source, so it fails too.
"""

import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise
from pathlib import Path

Module = tuple[str, ...]

CRATES = ["src", "src/bin/hoptable", "bindings/c/src", "bindings/python/src"]
COMMENTS_AND_TESTS = re.compile(
    r"//[^\n]*|^(?:mod tests \{|#\[test\]).*?^\}", re.DOTALL | re.MULTILINE
)
INNERMOST_GROUP = re.compile(r"([\w:]+::)\{([^{}]*)\}")
PATH = re.compile(r"(?<![\w$])(?:crate|super)(?:::\w+)+(?![\w!])")


def imports(module: Module, file: Path) -> Iterator[Module]:
    """Each path in `file` that starts with `crate` or `super`, from the crate's root."""
    text = COMMENTS_AND_TESTS.sub("", file.read_text())
    while group := INNERMOST_GROUP.search(text):
        paths = ",".join(group[1] + item.strip() for item in group[2].split(",") if item.strip())
        text = text.replace(group[0], paths)
    for path in PATH.findall(text):
        names = path.split("::")
        start = () if names[0] == "crate" else module[: -names.count("super")]
        yield (*start, *(name for name in names if name not in ("crate", "super")))


def faults(root: Path) -> Iterator[str]:
    files = {
        tuple(name for name in file.relative_to(root).with_suffix("").parts if name != "mod"): file
        for file in sorted(root.rglob("*.rs"))
        if root / "bin" not in file.parents and file.stem not in ("lib", "main", "tests")
    }
    # For each module, the siblings that it uses, and a file that does so.
    uses: dict[Module, dict[Module, Path]] = defaultdict(dict)
    for module, file in files.items():
        for path in imports(module, file):
            if root == Path("src") and path[:1] not in files:
                yield f"{file}: import {path[0]} from its own module"
            shared = zip(module, path, strict=False)
            depth = next((i + 1 for i, (ours, theirs) in enumerate(shared) if ours != theirs), 0)
            if depth and path[:depth] in files:
                uses[module[:depth]][path[:depth]] = file
    while True:
        try:
            return TopologicalSorter(uses).prepare()
        except CycleError as error:
            circle = error.args[1][::-1]
            steps = [f"{uses[a].pop(b)} uses {'::'.join(b)}" for a, b in pairwise(circle)]
            yield "a circle: " + ", ".join(steps)


if __name__ == "__main__":
    sys.exit("\n".join(fault for crate in CRATES for fault in faults(Path(crate))) or None)
