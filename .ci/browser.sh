#!/usr/bin/env bash
# Type-checks the explorer and drives it in Chromium. Build the program first.
# HOPTABLE and CHROMIUM name other copies of the two programs.
set -euo pipefail
cd "$(dirname "$0")/.."

HOPTABLE=$(realpath "${HOPTABLE:-${CARGO_TARGET_DIR:-target}/debug/hoptable}")
if [ -z "${CHROMIUM:-}" ] && ! command -v chromium >/dev/null; then
  as_root=()
  [ "$(id -u)" = 0 ] || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq chromium
fi
CHROMIUM=${CHROMIUM:-$(command -v chromium)}
export HOPTABLE CHROMIUM

cd tests/browser
npm ci --no-audit --no-fund
npm run check
npm test
