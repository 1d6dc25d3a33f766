#!/usr/bin/env bash
# Runs the tests of the vectorised code on an emulated processor without AVX2, which takes the
# portable code that other architectures get.
set -euxo pipefail
cd "$(dirname "$0")/.."
[ "$(uname -m)" = x86_64 ] || exit 0

if ! hash qemu-x86_64; then
  .ci/apt.sh --no-install-recommends qemu-user
fi

export CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_RUNNER='qemu-x86_64 -cpu Nehalem'
cargo test --locked --test it -- slices:: many::matrices search::fields pieces::boards::distances \
  pieces::bitboards::the_squares labels::
