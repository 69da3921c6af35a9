#!/usr/bin/env bash
# Times the stores and a cluster on loopback: cluster.sh BUILD_FOLDER. Exits with 1 for a missed target.
set -euo pipefail
# shellcheck source=tests/bindings/environment.sh
source "$(dirname "$0")/../bindings/environment.sh" "${1:-build}"

install_client numpy
PYTHONPATH=$root/daemon/deploy exec python "$root/tests/bench/replicas.py" "$build/bin/astard"
