#!/usr/bin/env bash
# Times fields from Python: fields.sh BUILD_FOLDER. Exits with 1 for a missed target, and more for a fault.
set -uo pipefail
# shellcheck source=tests/bindings/environment.sh
source "$(dirname "$0")/../bindings/environment.sh" "${1:-build}"

{ cmake --build "$build" -j "$(nproc)" --target astar_static && install_client scikit-image; } >/dev/null || exit 2
python "$root/tests/bench/python_fields.py" "$root/../shared/data"
