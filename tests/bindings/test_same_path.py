"""The command, gRPC, C, Rust and Python give the same path for the same query."""

import json
import subprocess

import pytest
from conftest import BUILD

import astard


def output(*command):
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


@pytest.mark.parametrize("name", ["movingai/den520d", "movingai/random512-20-0", "movingai/Berlin_0_512"])
def test_every_door_gives_the_same_path(client, address, data, name):
    file = data / f"{name}.map"
    local, remote = astard.load(file), client.upload(file)
    for line in file.with_suffix(".map.scen").read_text().splitlines()[-1:0:-300]:
        *_, x, y, to_x, to_y, length = line.split()
        start, goal = f"{x},{y}", f"{to_x},{to_y}"
        expected = local.solve(start, goal)
        assert expected.cost == pytest.approx(float(length), rel=1e-5, abs=0.01)

        assert remote.solve(start, goal).path == expected.path
        for server in ([], ["--server", address]):
            answer = json.loads(
                output(BUILD / "bin/astar", "solve", file, "--from", start, "--to", goal, "--json", *server)
            )
            assert [tuple(cell) for cell in answer["path"]] == expected.path
        printed = [f"found {expected.cost:.6f}", *(f"{x},{y}" for x, y in expected.path)]
        for program in ("clients/c/solve_map", "cargo/debug/examples/solve_map"):
            assert output(BUILD / program, file, start, goal).splitlines() == printed
