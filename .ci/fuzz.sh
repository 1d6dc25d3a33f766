#!/usr/bin/env bash
# Checks the fuzz targets, so that they keep up with the code. fuzz/seed.sh says how to run them.
set -euxo pipefail
cd "$(dirname "$0")/../fuzz"

cargo fmt --check
cargo clippy --locked -- -D warnings
