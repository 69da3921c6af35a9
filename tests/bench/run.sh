#!/usr/bin/env bash
# Builds and runs the benchmarks in a configured build/. See --help.
PYTHONPATH=$(dirname "$0") exec python3 -B -m driver "$@"
