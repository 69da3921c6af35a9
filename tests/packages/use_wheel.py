"""Uses each library that a wheel brings, on glibc 2.28, and checks that the system lent it none."""

import gzip
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from importlib import metadata
from pathlib import Path

import astard

assert os.confstr("CS_GNU_LIBC_VERSION") == "glibc 2.28"

from PIL import Image  # noqa: E402 - after astard, so that it cannot lend its libraries either

image = Image.new("L", (24, 16), 255)
image.paste(0, (8, 0, 16, 8))
image.save("room.png")
image.save("room.jpg")
Path("room.yaml").write_text(
    "image: room.png\nresolution: 0.5\norigin: [0, 0, 0]\nnegate: 0\n"
    "occupied_thresh: 0.65\nfree_thresh: 0.196\n"
)
for file in ("room.png", "room.jpg", "room.yaml"):
    assert astard.load(file).solve((0, 0), (23, 0), moves="4").cost == 39, file

Path("roads.csv.gz").write_bytes(gzip.compress(b'from,to,cost\n"a, b",c,2\nc,d,3\n'))
assert astard.load("roads.csv.gz").solve("a, b", "d").cost == 5

# These come back through the C++ runtime that is linked in.
for file, content in {"bad.yaml": b"image: [", "bad.png": Path("room.png").read_bytes()[:50]}.items():
    Path(file).write_bytes(content)
    try:
        astard.load(file)
    except astard.InvalidInput:
        continue
    raise AssertionError(file)

room = astard.load("room.png")
with ThreadPoolExecutor(8) as pool:
    costs = pool.map(
        lambda _: room.solve((0, 0), (23, 0), moves="4", heuristic="landmarks").cost, range(2000)
    )
    assert set(costs) == {39}

assert not {"grpc", "google.protobuf"} & sys.modules.keys()
mapped = {line.split()[-1] for line in Path("/proc/self/maps").read_text().splitlines()}
assert not [file for file in mapped if file.startswith(("/usr/lib/", "/lib/")) and ".so" in file]
licensed = {file.parent.name for file in metadata.files("astard") if "licenses" in file.parts}
assert licensed >= {
    "fmt",
    "libcsv",
    "libjpeg-turbo",
    "libosmium",
    "libpng",
    "libtiff",
    "nanobind",
    "yaml-cpp-static",
}
