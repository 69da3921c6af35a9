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

solver_packages=(g++ cmake ninja-build ccache pkg-config libfmt-dev zlib1g-dev libpng-dev libyaml-cpp-dev libcsv-dev)
program_packages=(libgrpc++-dev libprotobuf-dev protobuf-compiler protobuf-compiler-grpc libspdlog-dev
  libcli11-dev nlohmann-json3-dev)
test_packages=(libgtest-dev libgmock-dev python3)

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

# configure FOLDER [CMAKE_OPTION...]
configure() {
  local folder=$1 first_time=()
  shift
  if [[ ! -f $folder/CMakeCache.txt ]] && command -v ninja >/dev/null; then first_time=(-G Ninja); fi
  cmake -B "$folder" --log-level=WARNING "${first_time[@]}" "$@" >/dev/null
}

# Paths relative to the checkout let its other builds, and its copies, reuse compiled files.
if command -v ccache >/dev/null || command -v apt-get >/dev/null; then
  export CCACHE_BASEDIR=${CCACHE_BASEDIR:-$PWD} CCACHE_NOHASHDIR=1
  export CMAKE_C_COMPILER_LAUNCHER=ccache CMAKE_CXX_COMPILER_LAUNCHER=ccache
fi
