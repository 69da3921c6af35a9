# shellcheck shell=bash disable=SC2154 # test_examples.py sets the variables
# Comes before a page's commands. A server that a reader would leave running in another terminal runs in the
# background instead, on the page's own ports, until the next one starts.
set -eo pipefail
exec 2>&1

server=
stop_serving() {
  local stopping=$server
  server=
  [[ -z $stopping ]] || { kill "$stopping" && wait "$stopping"; }
}
trap stop_serving EXIT

serve() {
  stop_serving
  local said line
  exec {said}< <(PYTHONUNBUFFERED=1 exec "$@" 2>server.log)
  server=$!
  read -r -t 120 -u "$said" line || { cat server.log; return 1; }
  [[ $line == "listening on "* ]]
}

astard() {
  if [[ ${1-} == --backup || ${1-} == --restore ]]; then
    command astard "$@"
    return
  fi
  [[ $* == *--listen* ]] || set -- "$@" --listen "$ASTAR_SERVER"
  [[ "$* " == *"--http "* ]] || set -- "$@" --http "$http_address"
  serve astard "$@"
}

# CI runs the checkout's other commands by themselves, the benchmarks and the long checks apart.
function ./run {
  case $1 in
    serve) astard "${@:2}" ;;
    cluster) serve python "$checkout/daemon/deploy/local_cluster.py" --astard build/bin/astard --port "${ASTAR_SERVER#*:}" ;;
    *) "$checkout/run" help | grep -F "  $1" >/dev/null ;;
  esac
}

astard
