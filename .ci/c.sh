#!/usr/bin/env bash
# Installs the C library outside the checkout, and builds and runs its users against it.
set -euxo pipefail
cd "$(dirname "$0")/.."

if ! { hash cc c++ make pkg-config && [ -f "$(cc -print-file-name=libasan.so)" ]; }; then
  .ci/apt.sh build-essential pkg-config
fi

cargo clippy --locked -p hoptable-c --all-targets -- -D warnings
# One of these checks that the header is current. None needs an optimised build.
cargo test --locked -p hoptable-c --profile dev --lib

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export CARGO_TARGET_DIR=$(realpath "${CARGO_TARGET_DIR:-target}")
make -C bindings/c
make -C bindings/c install CARGO=false PREFIX="$work/usr" DESTDIR="$work/stage"
mv "$work/stage$work/usr" "$work/usr"
cp bindings/c/{examples/*,tests/*,bench.c} "$work"
cd "$work"

export PKG_CONFIG_PATH=$work/usr/lib/pkgconfig
flags="-g -O1 -Wall -Wextra -Werror -pedantic -fsanitize=address,undefined -fno-sanitize-recover=all"
flags+=" -pthread $(pkg-config --cflags hoptable)"
libdir=$(pkg-config --variable=libdir hoptable)
shared="$(pkg-config --libs hoptable) -Wl,-rpath,$libdir"
static=$(pkg-config --static --libs hoptable | sed 's/-lhoptable/-l:libhoptable.a/')

cc $flags -std=c99 -c planner.c
cc $flags -std=c11 -D_POSIX_C_SOURCE=200809L -c api.c bench.c
c++ $flags -std=c++17 -c tropism.cpp
for linking in shared static; do
  cc $flags planner.o ${!linking} -o planner
  cc $flags api.o ${!linking} -o api
  c++ $flags tropism.o ${!linking} -o tropism
  needed=$(readelf -d api | grep -c 'NEEDED.*\[libhoptable\.so\.[0-9]' || true)
  [ "$needed" = "$([ $linking = shared ] && echo 1 || echo 0)" ]

  ./api
  [ "$(./planner warehouse.hop | cut -d: -f2 | xargs)" = "12 moves 16 moves" ]
  [ "$(./tropism 6k1/8/8/4N3/8/8/8/n3K3)" = "white 12, black 25" ]
  # Two pawns shut the black knight in.
  [ "$(./tropism 6k1/8/8/4N3/8/1P6/2P5/n3K3)" = "white 12, black 0" ]
done
