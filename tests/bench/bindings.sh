#!/usr/bin/env bash
# Times C, Rust and Python: bindings.sh BUILD_FOLDER. Exits with 1 for a missed target, and more for a fault.
set -uo pipefail
# shellcheck source=tests/bindings/environment.sh
source "$(dirname "$0")/../bindings/environment.sh" "${1:-build}"
data=$root/../shared/data

{
  cmake --build "$build" -j "$(nproc)" --target bench_c_overhead astar_static &&
    cargo build --quiet --release --locked --manifest-path "$root/tests/bench/rust/Cargo.toml" &&
    install_client pyastar2d tcod dijkstra3d scikit-image
} >/dev/null || exit 2

worst=0
measure() {
  "$@" || worst=$(($? > worst ? $? : worst))
  echo
}
measure "$build/bin/bench_c_overhead" "$data"/movingai/den520d.map{,.scen}
measure "$CARGO_TARGET_DIR/release/rust-bench" "$data/movingai"
measure python "$root/tests/bench/python_bindings.py" "$data"
exit "$worst"
