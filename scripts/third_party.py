#!/usr/bin/env python3
"""Gathers what a package takes from its toolchain: the licences, and if asked, the shared libraries."""

import argparse
import json
import re
import shutil
import subprocess
from pathlib import Path
from typing import Any

COMMON_LICENCES = Path("/usr/share/common-licenses")
FROM_DEBIAN = {
    "libcsv": ("libcsv3", "LGPL-2.1-or-later"),
    "libosmium": ("libosmium2-dev", "BSL-1.0"),
    "protozero": ("libprotozero-dev", "BSD-2-Clause"),
}


def libraries_of(programs: list[Path], toolchain: Path) -> set[str]:
    """Those that the programs load from the toolchain, by their paths in it."""
    listing = subprocess.run(["ldd", *programs], check=True, capture_output=True, text=True).stdout
    paths = [Path(path) for path in re.findall(r"=> (/.*) \(0x", listing)]
    return {f"lib/{path.name}" for path in paths if path.resolve().is_relative_to(toolchain)}


def copy_licences(package: dict[str, Any], folder: Path) -> None:
    unpacked = Path(package["extracted_package_dir"])
    if "GCC-exception" in package["license"]:
        folder.mkdir()
        for file in [*unpacked.glob("share/licenses/*/*"), COMMON_LICENCES / "GPL-3"]:
            shutil.copy(file, folder)
    elif package["license"] != "blessing":  # SQLite is in the public domain
        shutil.copytree(unpacked / "info/licenses", folder)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("toolchain", type=lambda path: Path(path).resolve(), help="a conda environment")
    parser.add_argument("programs", type=Path, nargs="+")
    parser.add_argument("--licences", type=Path, required=True, help="the folder for the licences")
    parser.add_argument("--libraries", type=Path, help="the folder for the shared libraries")
    parser.add_argument(
        "--compiled-in", type=str.split, default=[], help="packages that are part of the programs"
    )
    given = parser.parse_args()

    needed = libraries_of(given.programs, given.toolchain)
    packages = [json.loads(file.read_text()) for file in sorted(given.toolchain.glob("conda-meta/*.json"))]
    owners = {file: package for package in packages for file in needed.intersection(package["files"])}
    by_name = {package["name"]: package for package in packages}
    names = {*given.compiled_in, *(package["name"] for package in owners.values())}

    # libcsv is the one shared library that is Debian's.
    (libcsv,) = needed - owners.keys()
    index = []
    for name, (debian_name, licence) in FROM_DEBIAN.items():
        (given.licences / name).mkdir(parents=True)
        shutil.copy(f"/usr/share/doc/{debian_name}/copyright", given.licences / name)
        version = subprocess.check_output(["dpkg-query", "-W", "-f", "${Version}", debian_name], text=True)
        index.append(f"{name} {version} (Debian's package): {licence}\n")
    shutil.copy(COMMON_LICENCES / "LGPL-2.1", given.licences / "libcsv")
    for name in sorted(names):
        package = by_name[name]
        copy_licences(package, given.licences / name)
        index.append(
            f"{name} {package['version']} (conda-forge's {package['build']}): {package['license']}\n"
        )
    # libjpeg's licence asks for these words.
    index.append("\nThis software is based in part on the work of the Independent JPEG Group.\n")
    (given.licences / "THIRD-PARTY.txt").write_text("".join(index))

    if given.libraries:
        given.libraries.mkdir(parents=True)
        shutil.copy(given.toolchain / libcsv, given.libraries)
        # As they were published. Installing wrote the toolchain's path into some, such as where
        # OpenSSL looks for its settings, and on another machine that path might be anyone's.
        for file, package in owners.items():
            shutil.copy(Path(package["extracted_package_dir"], file), given.libraries)


if __name__ == "__main__":
    main()
