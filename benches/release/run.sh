#!/usr/bin/env bash
# Measures baked maps beside those of the last release, in one process and in turns.
# Any arguments choose the maps, by the starts of their names.
set -euo pipefail
cd "$(dirname "$0")"
release=b93e0eb

if [ ! -d target/release-source ]; then
  mkdir -p target/release-source
  git -C ../.. archive $release | tar -x -C target/release-source
  # Cargo takes two packages of one name only if their versions differ.
  sed -i '0,/^version = .*/s//version = "0.0.0"/' target/release-source/Cargo.toml
fi
# Both use the versions that the project has locked.
cp ../../Cargo.lock .
# The example's planner, for whichever crate includes it.
sed '/^\/\/!/d; s/^use hoptable::/use super::lib::/' ../../examples/embedded/src/pibt.rs >target/pibt.rs
cd ../..
cargo run --release --manifest-path benches/release/Cargo.toml -- "maps=$(IFS=,; echo "${*:-den520d,Berlin}")"
