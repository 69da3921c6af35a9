#!/usr/bin/env bash
# Builds the Rust player and installs the Python package, over libraries that are built: build.sh BUILD_FOLDER
set -euo pipefail
# shellcheck source=tests/bindings/environment.sh
source "$(dirname "$0")/../../bindings/environment.sh" "${1:-build}"

cargo build --quiet --release --locked --manifest-path "$root/tests/bench/rust/Cargo.toml" --bin player
install_client grpcio
