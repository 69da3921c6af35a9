//! Links the installed library if pkg-config knows of one, and otherwise builds the static one from the source
//! that comes with this crate. Setting ASTAR_NO_PKG_CONFIG forces the latter.

use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};

const NEEDS: &str =
    "Install astard's package, or what its library is built with. On Debian and Ubuntu that is \
    cmake g++ libfmt-dev zlib1g-dev libpng-dev libjpeg-dev libyaml-cpp-dev libcsv-dev \
    libtiff-dev libexpat1-dev libzstd-dev libbz2-dev libosmium2-dev nlohmann-json3-dev.";

fn main() {
    let this_series = env!("CARGO_PKG_VERSION")..&*next_series();
    if pkg_config::Config::new().range_version(this_series).probe("astar").is_err() {
        build_from_source();
    }
}

fn next_series() -> String {
    let minor: u32 = env!("CARGO_PKG_VERSION_MINOR").parse().unwrap();
    format!("{}.{}", env!("CARGO_PKG_VERSION_MAJOR"), minor + 1)
}

fn build_from_source() {
    // `cargo package` turns the links in source/ into copies. In a checkout on Windows, they are files of text.
    let here = PathBuf::from(env::var_os("CARGO_MANIFEST_DIR").unwrap());
    let is_packaged = fs::symlink_metadata(here.join("source/solver")).is_ok_and(|solver| solver.is_dir());
    let source = &if is_packaged { here.join("source") } else { here.ancestors().nth(3).unwrap().to_owned() };
    let build = PathBuf::from(env::var_os("OUT_DIR").unwrap()).join("build");
    for input in ["CMakeLists.txt", "capi", "cmake", "plugins", "readers", "solver"] {
        println!("cargo:rerun-if-changed={}", source.join(input).display());
    }
    // Always optimised, whatever Cargo's profile: nobody wants to wait for a debug build of the search.
    let settings = ["-DCMAKE_BUILD_TYPE=Release", "-DASTAR_PROGRAMS=OFF", "-DASTAR_TESTS=OFF"];
    let readers = format!("-DASTAR_READERS={}", cfg!(feature = "readers"));
    run(Command::new("cmake").arg("-S").arg(source).arg("-B").arg(&build).args(settings).arg(readers));
    let jobs = env::var("NUM_JOBS").unwrap();
    let options = ["--config", "Release", "--target", "astar_static", "-j", &jobs];
    run(Command::new("cmake").arg("--build").arg(&build).args(options));

    println!("cargo:rustc-link-search=native={}", build.join("lib").display());
    let is_msvc = env::var("CARGO_CFG_TARGET_ENV").unwrap() == "msvc";
    println!("cargo:rustc-link-lib=static={}", if is_msvc { "astar_static" } else { "astar" });
    let package = fs::read_to_string(build.join("lib/pkgconfig/astar-static.pc")).unwrap();
    let libraries = package.lines().find_map(|line| line.strip_prefix("Libs:")).unwrap();
    // A folder's name may have spaces in it.
    for flag in libraries.split(" -") {
        if let Some(folder) = flag.strip_prefix('L') {
            println!("cargo:rustc-link-search=native={folder}");
        } else if let Some(library) = flag.strip_prefix('l') {
            println!("cargo:rustc-link-lib={library}");
        }
    }
}

fn run(command: &mut Command) {
    match command.status() {
        Ok(status) if status.success() => {}
        outcome => panic!("{command:?} failed: {outcome:?}\n{NEEDS}"),
    }
}
