# shellcheck shell=bash
# A compiler and libraries from conda-forge, whose programs run on any Linux with a given glibc. Source it after needs.sh.

# use_toolchain FOLDER GLIBC_VERSION [PACKAGE...] installs them in FOLDER/conda, with what the readers need, and points
# CMake at them alone. When the list has changed, FOLDER is emptied first.
use_toolchain() {
  command -v micromamba >/dev/null || { echo "This needs micromamba, to install a compiler from conda-forge." >&2; exit 1; }
  need_packages cmake ninja-build python3 libcsv-dev libosmium2-dev libprotozero-dev
  toolchain=$1/conda
  local wanted=(gxx_linux-64=14 "sysroot_linux-64=$2" pkg-config patchelf fmt zlib libpng libjpeg-turbo libtiff
    expat zstd bzip2 nlohmann_json "${@:3}")
  if ! grep -qsxF "${wanted[*]}" "$1/installed"; then
    rm -rf "$1"
    micromamba create --quiet --yes --prefix "$toolchain" --override-channels --channel conda-forge "${wanted[@]}"
    # conda-forge has no libcsv. Debian's calls nothing in the C library but realloc, free and fputc.
    # It has no libosmium either, which is only headers.
    cp -R /usr/include/{csv.h,osmium,protozero} "$toolchain/include"
    cp --no-dereference /usr/lib/*/libcsv.so* "$toolchain/lib"
    echo "${wanted[*]}" >"$1/installed"
  fi
  export CC=$toolchain/bin/x86_64-conda-linux-gnu-gcc CXX=$toolchain/bin/x86_64-conda-linux-gnu-g++
  export PKG_CONFIG=$toolchain/bin/pkg-config CMAKE_PREFIX_PATH=$toolchain PKG_CONFIG_LIBDIR=$toolchain/lib/pkgconfig
  export CFLAGS="-isystem $toolchain/include" CXXFLAGS="-isystem $toolchain/include"
  export LDFLAGS="-L$toolchain/lib -Wl,-rpath,$toolchain/lib,-rpath-link,$toolchain/lib -Wl,--as-needed"
}
