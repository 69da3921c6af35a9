#!/usr/bin/env bash
# Times streets from Python: streets.sh BUILD_FOLDER. Exits with 1 for a missed target, and more for a fault.
set -uo pipefail
# shellcheck source=tests/bindings/environment.sh
source "$(dirname "$0")/../bindings/environment.sh" "${1:-build}"

{ cmake --build "$build" -j "$(nproc)" --target astar_static && install_client osmium; } >/dev/null || exit 2
python "$root/tests/bench/streets/race.py" "$root/../shared/data/osm/porto_portugal.osm.pbf" 10 50
