#!/usr/bin/env bash
# The crate as users get it: as a build step, from its package, and from a git URL.
set -euxo pipefail
cd "$(dirname "$0")/.."
checkout=$PWD
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$checkout/target}
outside=$(mktemp -d)
trap 'rm -rf "$outside"' EXIT

(
  cd examples/embedded
  # Its small map bakes in less time than optimising the build script would take.
  export CARGO_PROFILE_DEV_BUILD_OVERRIDE_OPT_LEVEL=0
  cargo fmt --check
  cargo clippy --locked --all-targets -- -D warnings
  cargo test --locked
  cargo run --locked | grep 'aisle closes'
  cargo run --locked --no-default-features | grep '20 robots'
  # A build-step user pays for neither the program nor the built-in tables.
  if cargo tree --locked --prefix none | grep -E '^(clap|tokio|toml) '; then exit 1; fi
)

(
  cd examples/no_std
  cargo fmt --check
  cargo clippy --locked --all-targets -- -D warnings
  cargo test --locked --lib
  # Only the build script links hoptable.
  [ "$(cargo tree --locked --edges normal | wc -l)" = 1 ]
)

cargo package --locked --allow-dirty -p hoptable
crate=$(ls -t "$CARGO_TARGET_DIR"/package/hoptable-*.crate | head -n 1)
[ "$(wc -c <"$crate")" -lt 1000000 ]
tar -xzf "$crate" -C "$outside"
cd "$outside"
# --debug shares the dependencies that are compiled already.
cargo install --locked --debug --root packaged --path hoptable-*/
cargo install --locked --debug --root cloned --git "file://$checkout" hoptable
for root in packaged cloned; do
  [ "$("$root/bin/hoptable" distance 0,0 499,499 --board 500)" = 334 ]
done
