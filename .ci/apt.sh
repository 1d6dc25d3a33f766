#!/usr/bin/env bash
# Installs the Debian packages that it is given.
set -euo pipefail

as_root=()
[ "$(id -u)" = 0 ] || as_root=(sudo)
"${as_root[@]}" apt-get update -qq
"${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes "$@"
