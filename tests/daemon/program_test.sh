#!/usr/bin/env bash
# Runs astard as a user would: program_test.sh ASTARD [grpcurl]
set -euo pipefail

astard=$1
scratch=$(mktemp -d)
export XDG_STATE_HOME=$scratch
daemon=
trap '[[ -z $daemon ]] || kill "$daemon"; rm -r "$scratch"' EXIT

fail() {
  echo "FAILED: $*" >&2
  exit 1
}

# expect STATUS TEXT COMMAND...
expect() {
  local output status=0
  output=$(timeout 20 "${@:3}" 2>&1) || status=$?
  [[ $status == "$1" && $output == *"$2"* ]] || fail "${*:3} exited with $status and said: $output"
}

check_flags() {
  expect 0 "Examples:" "$astard" --help
  expect 2 "cannot listen on $address" "$astard" --listen "$address" --http off
  expect 2 "cannot listen on $address" "$astard" --listen "localhost:${address#*:}" --http off
  expect 2 "--allow-anyone-on-the-network" "$astard" --listen "0.0.0.0:${address#*:}"
  expect 2 "not an address and a port" "$astard" --listen 50051
  expect 2 "not an address and a port" "$astard" --listen 127.0.0.1:0 --http 8050
  expect 2 "$scratch/none" "$astard" --listen 127.0.0.1:0 --plugin-dir "$scratch/none" --http off
  expect 2 "another astard" "$astard" --listen 127.0.0.1:0 --http off --store "$scratch/own.db"
  [[ -f $scratch/astard/maps.db ]] || fail "the default store is not in the state folder"
  grep -q "warning.*junk.so" "$scratch/log" || fail "the file that is no plugin was not reported"
}

check_grpcurl() {
  expect 0 astar.v1.AdminService grpcurl -plaintext "$address" list
  expect 0 '"SERVING"' grpcurl -plaintext -d '{"service": "astar.v1.SearchService"}' "$address" \
    grpc.health.v1.Health/Check
  expect 69 NotFound grpcurl -plaintext -d '{"service": "other"}' "$address" grpc.health.v1.Health/Check
  expect 68 '"SERVING"' grpcurl -plaintext -max-time 1 "$address" grpc.health.v1.Health/Watch
  expect 0 '"cost": 4' grpcurl -plaintext \
    -d '{"map": {"grid": {"rows": [".#.", "..."]}}, "from": {"x": 0, "y": 0}, "to": [{"x": 2, "y": 0}]}' \
    "$address" astar.v1.SearchService/StreamSearch
  expect 69 NotFound grpcurl -plaintext -d '{"name": "a\nforged"}' "$address" astar.v1.AdminService/RemoveMap
  grep -qF 'a\x0aforged' "$scratch/log" || fail "a client's line break was not escaped in the log"
}

echo "no library" >"$scratch/junk.so"
mkfifo "$scratch/out"
"$astard" --listen 127.0.0.1:0 --http off --store "$scratch/own.db" --plugin-dir "$scratch" --log-level debug \
  >"$scratch/out" 2>"$scratch/log" &
daemon=$!
read -r line <"$scratch/out" || fail "astard did not start: $(cat "$scratch/log")"
[[ $line =~ ^listening\ on\ (127\.0\.0\.1:[1-9][0-9]*)$ ]] || fail "astard printed: $line"
address=${BASH_REMATCH[1]}

"check_${2:-flags}"

kill -TERM "$daemon"
stopping=$daemon
daemon=
wait "$stopping" || fail "astard exited with $? on SIGTERM"
