#!/usr/bin/env bash
# The shared library exports what its header declares and nothing else: exports_test.sh LIBRARY HEADER
set -euo pipefail

diff <(nm --dynamic --defined-only "$1" | awk '{print $3}' | sort) \
  <(sed -En '/^(static|typedef)/d; s/^[a-z][a-z0-9_ *]* (astar_[a-z_]+)\(.*/\1/p' "$2" | sort)
dynamic=$(readelf --dynamic "$1")
grep -q 'SONAME.*libastar\.so\.[0-9]' <<<"$dynamic"
if grep -Ei 'NEEDED.*(grpc|protobuf)' <<<"$dynamic"; then exit 1; fi
