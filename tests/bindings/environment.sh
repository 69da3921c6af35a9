# shellcheck shell=bash
# Points Cargo and pip at a finished build: source this with the build folder as its argument.

root=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../..")
build=$(realpath "${1:?give the build folder}")
export PKG_CONFIG_PATH=$build/lib/pkgconfig LD_LIBRARY_PATH=$build/lib CARGO_TARGET_DIR=$build/cargo
export PYTHONDONTWRITEBYTECODE=1 PIP_DISABLE_PIP_VERSION_CHECK=1 PATH=$build/venv/bin:$PATH

# Installs packages in the build folder's virtualenv.
pip_install() {
  [[ -x $build/venv/bin/pip ]] || python3 -m venv "$build/venv"
  "$build/venv/bin/pip" install --quiet "$@"
}

# Installs the Python client as it stands, linked with the library that is already built.
install_client() {
  pip_install 'scikit-build-core>=1' 'nanobind>=3,<4' grpcio-tools "$@"
  SKBUILD_CMAKE_DEFINE=astar_DIR=$build/lib/cmake/astar pip_install --no-build-isolation "$root/clients/python"
}
