#!/usr/bin/env bash
# Builds the fuzz targets, so that they keep up with the code. fuzz/seed.sh says how to run them.
set -euxo pipefail
cd "$(dirname "$0")/../fuzz"

cargo fmt --check
cargo build --locked
cargo clippy --locked -- -D warnings
