#!/usr/bin/env bash
# Type-checks the explorer and drives it in Chromium. Build the program first.
# HOPTABLE and CHROMIUM name other copies of the two programs.
set -euo pipefail
cd "$(dirname "$0")/.."

HOPTABLE=$(realpath "${HOPTABLE:-${CARGO_TARGET_DIR:-target}/debug/hoptable}")
if [ -z "${CHROMIUM:-}" ] && ! command -v chromium >/dev/null; then
  .ci/apt.sh chromium
fi
CHROMIUM=${CHROMIUM:-$(command -v chromium)}
export HOPTABLE CHROMIUM

cd tests/browser
npm ci --no-audit --no-fund
npm run check
npm test
