#!/usr/bin/env bash
# The Python package: lints, then a wheel and a git install, each tested outside the checkout.
# With the wheel at hand, it also runs the cases that all five front ends share.
set -euxo pipefail
cd "$(dirname "$0")/.."

root=$PWD
package=$root/bindings/python
venv=$root/target/ci-venv
CARGO_TARGET_DIR=$(realpath -m "${CARGO_TARGET_DIR:-target}")
export CARGO_TARGET_DIR PYTHONDONTWRITEBYTECODE=1
outside=$(mktemp -d)
trap 'rm -rf "$outside"' EXIT

[ -x "$venv/bin/pip" ] || python3 -m venv "$venv"
"$venv/bin/python" -m pip install --quiet --requirement .ci/requirements.txt \
  --requirement "$package/requirements-dev.txt"

cargo clippy --locked -p hoptable-python -- -D warnings
"$venv/bin/ruff" check --no-cache "$package"
"$venv/bin/ruff" format --no-cache --check "$package"
(cd "$package" && "$venv/bin/python" -m mypy --strict --cache-dir "$root/target/mypy" \
  python/hoptable examples bench.py)
"$venv/bin/ruff" check --no-cache --line-length 100 tests/front_ends
"$venv/bin/ruff" format --no-cache --line-length 100 --check tests/front_ends
MYPYPATH=$package/python:$package/tests "$venv/bin/python" -m mypy --strict \
  --cache-dir "$root/target/mypy" tests/front_ends

# The program and the C library, built as the earlier checks build them so that the work is shared.
# HOPTABLE names a copy of the program that is built already.
[ -n "${HOPTABLE:-}" ] || cargo test --locked --test cli --no-run
make -C bindings/c
export HOPTABLE=${HOPTABLE:-$CARGO_TARGET_DIR/debug/hoptable}
export HOPTABLE_LIBRARY=$CARGO_TARGET_DIR/release/libhoptable_c.so

# One interpreter path and one profile for both builds, so that cargo compiles pyo3 once.
cd "$outside"
python3 -m venv fresh
python=$outside/fresh/bin/python
(cd "$package" && "$venv/bin/maturin" build --locked --release --interpreter "$python" \
  --out "$outside/wheels")
"$python" -m pip install --quiet --no-compile --constraint "$root/.ci/requirements.txt" \
  --constraint "$package/requirements-dev.txt" wheels/hoptable-*-abi3-*.whl chess pytest mypy scipy
"$python" -m zipfile --list wheels/hoptable-*.whl | grep LICENSE-MIT
"$python" -m pytest -q -p no:cacheprovider "$package/tests"
"$python" -m pytest -q -p no:cacheprovider "$root/tests/front_ends"
"$python" -m mypy.stubtest hoptable

# This installs the last commit, not the working tree.
"$python" -m pip uninstall --quiet --yes hoptable
"$python" -m pip install --quiet "git+file://$root#subdirectory=bindings/python"
"$python" -c 'import hoptable; assert hoptable.distance((0, 0), (7, 7)) == 6'

# Cargo would take what it has just built from the commit for a build of the edited files.
cd "$root"
git diff --quiet HEAD || cargo clean --release -p hoptable -p hoptable-python
