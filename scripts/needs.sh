# shellcheck shell=bash
# Installs what a command lacks, and configures builds. Source it from the top of the checkout.

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# Installs whichever of these Debian or Ubuntu packages are missing.
need_packages() {
  if ! command -v dpkg-query >/dev/null; then
    echo "This system has no apt, so these must be installed already: $*" >&2
    return
  fi
  local package missing=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  echo "Installing ${missing[*]}" >&2
  as_root apt-get update -qq
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "${missing[@]}" >/dev/null
}

solver_packages=(g++ cmake ninja-build pkg-config libfmt-dev zlib1g-dev libpng-dev libjpeg-dev libyaml-cpp-dev libcsv-dev
  libtiff-dev libexpat1-dev libzstd-dev libbz2-dev libosmium2-dev libprotozero-dev nlohmann-json3-dev)
program_packages=(libgrpc++-dev libprotobuf-dev protobuf-compiler protobuf-compiler-grpc libspdlog-dev
  libcli11-dev libssl-dev prometheus-cpp-dev libsqlite3-dev libpq-dev libboost-dev
  libjemalloc-dev libdeflate-dev)
test_packages=(libgtest-dev libgmock-dev python3 python3-grpcio python3-protobuf openssl ccache)

need_solver_packages() { need_packages "${solver_packages[@]}" "$@"; }
need_program_packages() { need_solver_packages "${program_packages[@]}" "$@"; }
need_test_packages() { need_program_packages "${test_packages[@]}" "$@"; }

# Installs Python packages in a virtualenv under build/, and puts its programs on the PATH.
need_python() {
  if [[ ! -x build/tools/bin/pip ]]; then
    need_packages python3-venv
    python3 -m venv build/tools
  fi
  build/tools/bin/pip install --quiet --disable-pip-version-check "$@"
  PATH=$PATH:$PWD/build/tools/bin
}

# Whether apt offers a package. Its lists may be missing on a fresh machine.
is_offered() {
  command -v apt-get >/dev/null || return 1
  apt-cache show "$1" &>/dev/null || { as_root apt-get update -qq && apt-cache show "$1" &>/dev/null; }
}

# The local cluster runs its own copies of these servers, so the system's services, which Debian would start and
# enable, must stay off. Those that were installed before are left as they are. Arguments name more servers.
# shellcheck disable=SC2120
need_cluster_servers() {
  need_packages python3
  local server missing=() policy=/usr/sbin/policy-rc.d
  compgen -G '/usr/lib/postgresql/*/bin/initdb' >/dev/null || command -v initdb >/dev/null || missing+=(postgresql)
  for server in haproxy "$@"; do
    [[ -x /usr/sbin/$server ]] || command -v "$server" >/dev/null || missing+=("$server")
  done
  ((${#missing[@]})) || return 0
  (
    if command -v dpkg-query >/dev/null && [[ ! -e $policy ]]; then
      trap 'as_root rm -f "$policy"' EXIT
      printf '#!/bin/sh\nexit 101\n' | as_root install -m 755 /dev/stdin "$policy"
    fi
    need_packages "${missing[@]}"
  )
  if [[ -d /run/systemd/system ]] && command -v dpkg-query >/dev/null; then
    as_root systemctl disable --now --quiet "${missing[@]}"
  fi
}

need_rust() {
  if command -v cargo >/dev/null; then return; fi
  # Debian 12 keeps its current Rust under other names.
  if is_offered cargo-web; then need_packages cargo-web rustc-web; else need_packages cargo rustc; fi
}

need_rust_linters() {
  need_rust
  if cargo clippy --version &>/dev/null && cargo fmt --version &>/dev/null; then return; fi
  if command -v rustup >/dev/null; then
    rustup component add clippy rustfmt
  elif [[ $(dpkg-query -S "$(command -v cargo)") == cargo-web* ]]; then
    need_packages rust-web-clippy rustfmt-web
  else
    need_packages rust-clippy rustfmt
  fi
}

# Each version writes a little differently, so all machines use one. Debian 12 has it; Cargo builds it for the rest.
need_bindgen() {
  local version=0.60.1
  need_packages clang
  PATH=$PWD/build/tools/bin:$PATH
  [[ $(bindgen --version 2>/dev/null) != "bindgen $version" ]] || return 0
  if is_offered bindgen && [[ $(apt-cache show bindgen) == *"Version: $version"* ]]; then
    need_packages bindgen
  else
    cargo install --quiet --locked --debug --root build/tools bindgen --version "$version"
  fi
}

# The viewer's type checker, formatter and test driver. A build needs none of them.
need_node() {
  command -v npm >/dev/null || need_packages nodejs npm
  [[ tests/viewer/node_modules/.package-lock.json -nt tests/viewer/package-lock.json ]] ||
    npm ci --prefix tests/viewer --silent --ignore-scripts --no-audit --no-fund
}

# Debian does not have it. Go takes a minute or so to build it.
need_grpcurl() {
  PATH=$PATH:$PWD/build/grpcurl/bin
  if command -v grpcurl >/dev/null; then return; fi
  if command -v micromamba >/dev/null; then
    micromamba create --quiet --yes --prefix "$PWD/build/grpcurl" --channel conda-forge grpcurl=1.9.3
  else
    command -v go >/dev/null || need_packages golang-go
    GOBIN=$PWD/build/grpcurl/bin go install github.com/fullstorydev/grpcurl/cmd/grpcurl@v1.8.9
  fi
}

# Sets clang_version. Clang 14, which Debian 12 calls clang, cannot compile the standard library's ranges.
need_fuzzing_clang() {
  for clang_version in 19 22 18 none; do
    if command -v "clang++-$clang_version" >/dev/null || is_offered "clang-$clang_version"; then break; fi
  done
  [[ $clang_version != none ]] || { echo "The fuzzers need Clang 18, 19 or 22." >&2; return 1; }
  need_packages "clang-$clang_version" "libclang-rt-$clang_version-dev"
}

need_chromium() {
  [[ -n ${CHROMIUM:-} ]] || command -v chromium chromium-browser google-chrome >/dev/null ||
    need_packages chromium fonts-dejavu-core
}

need_firefox() {
  [[ -n ${FIREFOX:-} ]] || command -v firefox-esr firefox >/dev/null || need_packages firefox-esr
}

# configure FOLDER [CMAKE_OPTION...]
configure() {
  local folder=$1 options=()
  shift
  if [[ ! -f $folder/CMakeCache.txt ]] && command -v ninja >/dev/null; then options+=(-G Ninja); fi
  if command -v ccache >/dev/null; then
    options+=(-DCMAKE_C_COMPILER_LAUNCHER=ccache -DCMAKE_CXX_COMPILER_LAUNCHER=ccache)
  fi
  cmake -B "$folder" "${options[@]}" "$@" >/dev/null
}

# compile FOLDER [TARGET...]
compile() {
  local targets=("${@:2}")
  cmake --build "$1" -j "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" --target "${targets[@]:-all}"
}

# Paths relative to the checkout let copies of it, such as those that packages are built in, reuse objects.
export CCACHE_BASEDIR=${CCACHE_BASEDIR:-$PWD} CCACHE_NOHASHDIR=1
