"""Solves a query in process and through a daemon: solve_map.py ADDRESS MAP X,Y X,Y."""

import sys

import astard

address, file, start, goal = sys.argv[1:]
result = astard.load(file).solve(start, goal)
assert not {"grpc", "google.protobuf"} & sys.modules.keys()
with astard.connect(address) as client:
    assert client.upload(file).search(start, goal).result.path == result.path
print(result.outcome, result.cost)
