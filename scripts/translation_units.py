#!/usr/bin/env python3
"""Given a build folder, and source files on standard input, prints what clang-tidy must read to see them all.

A unity file stands in for its sources, so that the headers they share are parsed once.
"""

import json
import re
import sys
from pathlib import Path


def main() -> None:
    sources = {Path(line.strip()).resolve() for line in sys.stdin if not line.strip().endswith(".h")}
    commands = json.loads(Path(sys.argv[1], "compile_commands.json").read_text())
    for unit in sorted({Path(command["file"]) for command in commands}):
        if unit.parent.name != "Unity":
            continue
        included = {Path(name).resolve() for name in re.findall(r'#include "(.*)"', unit.read_text())}
        if included & sources:
            print(unit)
        sources -= included
    for source in sorted(sources):
        print(source)


if __name__ == "__main__":
    main()
