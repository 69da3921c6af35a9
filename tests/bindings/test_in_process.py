import gc
import math
import os
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from importlib import metadata

import numpy as np
import pytest
from conftest import BUILD, ROOT, wall_grid

import astard


def test_the_package_has_the_librarys_version():
    assert metadata.version("astard") == astard.__version__


def test_solving_in_process_imports_no_grpc():
    program = """
import sys, astard
assert astard.grid(walls=[[0, 0]]).solve((0, 0), (1, 0)).found
assert not {"grpc", "google.protobuf"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", program], check=True)


@pytest.mark.parametrize("walls", [[[0, 256, 0]], [[0, 0.5, 0]], np.array([[0, 9, -1, 9, 0]])[:, ::2]])
def test_anything_but_zero_is_a_wall(walls):
    assert astard.grid(walls=walls).costs().tolist() == [[1, math.inf, 1]]


@pytest.mark.parametrize(
    ("make", "text"),
    [
        (lambda: astard.grid(walls=["..", ".#"]), "must be numbers"),
        (lambda: astard.grid(walls=[[0], [0, 0]]), "walls is"),
        (lambda: astard.grid(walls=np.zeros((2, 2, 3))), r"\(2, 2, 3\)"),
        (lambda: astard.grid(walls=np.zeros((0, 2))), "empty"),
        (lambda: astard.grid(costs=[[1, -1]]), "cell 1,0"),
        (lambda: astard.grid(costs=[[True, False]]), "give it as walls"),
        (lambda: astard.grid(costs=[[1, 1]], walls=[[0]]), "shape"),
        (lambda: astard.graph([("a", "b")]), "tail, head, weight"),
        (lambda: astard.graph([("a", "b", 1), 7]), "an edge is 7"),
        (lambda: astard.graph([("a", "b", -1)]), "negative"),
        (lambda: astard.graph([("a", "b", None)]), "weight"),
        (lambda: astard.graph([("a", "b", 1)], positions={"a": (0, 0)}), "'b' has no position"),
        (lambda: astard.graph([("a\0b", "a", 1)]), "NUL"),
    ],
)
def test_bad_maps_are_refused(make, text):
    with pytest.raises(astard.InvalidInput, match=text):
        make()


def test_edges_may_be_any_triples():
    edges = [[1, "b", 1], np.array([2, 1, 3]), ("b", "\udce9", np.float32(2))]
    roads = astard.graph(iter(edges), nodes=["b", "b"], undirected=True)
    assert roads.names() == ["b", "1", "2", "\udce9"]
    assert roads.arcs().tolist() == [(1, 0, 1), (0, 1, 1), (2, 1, 3), (1, 2, 3), (0, 3, 2), (3, 0, 2)]
    assert roads.solve(np.int64(2), "\udce9").path == ["2", "1", "b", "\udce9"]


def test_objects_that_pass_through_one_address_are_different_nodes():
    """Each number is made when its row is read, and freed straight afterwards."""
    rows = np.random.default_rng(1).integers(0, 3000, (5000, 3))
    roads = astard.graph(rows)
    names = np.array(roads.names(), int)
    assert np.array_equal(names[roads.arcs()["tail"]], rows[:, 0])
    assert np.array_equal(names[roads.arcs()["head"]], rows[:, 1])


def test_converting_leaks_no_objects():
    def work():
        roads = astard.graph([(1000, "é", 1), ["é", "\udce9", np.float32(2)]])
        assert roads.batch([(1000, "\udce9"), np.array(["é", "é"])])[0].path == roads.names()
        assert wall.solve((3, 1), np.array([3, 3]), snap=1).snapped_goal
        for fail in (lambda: astard.graph([(1000, 1001, "x")]), lambda: wall.batch([((0, 0), (1, 2, 3))])):
            with suppress(astard.InvalidInput):
                fail()

    def blocks_after(rounds):
        for _ in range(rounds):
            work()
        gc.collect()
        return sys.getallocatedblocks()

    wall = wall_grid()
    before = blocks_after(1000)
    assert blocks_after(1000) - before < 500


def test_files_with_load_options(data, tmp_path):
    file = data / "terrain/battleground.map"
    *_, x, y, to_x, to_y, cost = file.with_suffix(".map.scen").read_text().splitlines()[-1].split()
    astard.load(file, terrain={"S": 3, "W": 8}).save(tmp_path / "saved")
    assert astard.load(tmp_path / "saved").solve(f"{x},{y}", f"{to_x},{to_y}").cost == pytest.approx(
        float(cost)
    )
    osaka = astard.load(data / "csv/osmnx_osaka_edges.csv", nodes=data / "csv/osmnx_osaka_nodes.csv")
    assert osaka.reach(osaka.names()[0]).xy[0] == pytest.approx([135.5, 34.7], abs=0.3)
    with pytest.raises(astard.NotFound, match="missing"):
        astard.load(tmp_path / "missing")


def test_saving_keeps_links_permissions_and_pipes(tmp_path):
    file, link, pipe = tmp_path / "file", tmp_path / "link", tmp_path / "pipe"
    file.touch(mode=0o600)
    link.symlink_to(file)
    wall_grid().save(link)
    assert link.is_symlink() and file.stat().st_mode & 0o777 == 0o600
    os.mkfifo(pipe)
    with open(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        wall_grid().save(pipe)
        assert reader.read() == file.read_bytes() != b""
    assert sorted(tmp_path.iterdir()) == [file, link, pipe]


def test_a_python_heuristic():
    wall = wall_grid()
    options = {"heuristic": lambda cell: abs(cell[0] - 5), "promise": "consistent"}
    for result in (wall.solve((1, 2), (5, 2), **options), *wall.batch([((1, 2), (5, 2))] * 4, **options)):
        assert (result.cost, result.optimal, result.heuristic) == (8, True, "callback")
    with pytest.raises(KeyError):
        wall.batch([((1, 2), (5, 2))] * 4, heuristic=lambda cell: {}[cell], threads=2)
    with pytest.raises(astard.HeuristicFailed):
        wall.solve((1, 2), (5, 2), heuristic=lambda _: -1)
    assert not wall.solve((1, 2), (5, 2), heuristic=lambda _: 0).optimal


def test_steps_and_cancelling():
    search = wall_grid().search((1, 2), (5, 2), algorithm="astar", step=2)
    progress = next(search)
    assert (progress.expanded, progress.best_path[0], progress.trace) == (2, (1, 2), None)
    search.cancel()
    for _ in range(2):
        with pytest.raises(astard.Cancelled):
            _ = search.result


def test_an_implicit_graph():
    def steps(n):
        return [(n + 1, 1), (2 * n % 2**64, 1)]

    result = astard.search_implicit(1, steps, lambda n: n == 100).result
    assert (result.path, result.optimal) == ([1, 2, 3, 6, 12, 24, 25, 50, 100], True)
    first = next(astard.search_implicit(2**63, steps, lambda n: False, lambda n: 1, trace=True, step=1))
    assert first.trace.nodes.tolist() == [2**63, 2**63, 2**63 + 1, 0]
    assert (
        astard.search_implicit(1, steps, lambda n: False, max_bytes=1 << 20).result.outcome == "limit_reached"
    )
    with pytest.raises(astard.InvalidInput, match="a successor is"):
        _ = astard.search_implicit(1, lambda n: [(-1, 1)], lambda n: False).result


@pytest.mark.parametrize("plugin", ["tests/capi/plugins/chebyshev.so", "cargo/debug/libhops.so"])
@pytest.mark.parametrize("moves", ["4", "8-any"])
def test_the_example_plugins_keep_their_promises(plugin, moves):
    harbour = ROOT / "examples/harbour.map"
    subprocess.run(
        [BUILD / "bin/astar", "plugin", "check", BUILD / plugin, harbour, "--moves", moves], check=True
    )
    grid = astard.load(harbour, moves=moves)
    plain = grid.solve((3, 32), (73, 4), (70, 30), heuristic="zero")
    bundled, grid.solver = grid.solver, astard.Solver(BUILD / plugin)
    (name,) = set(grid.solver.heuristics) - set(bundled.heuristics)
    guided = grid.solve((3, 32), (73, 4), (70, 30), heuristic=name)
    assert (guided.cost, guided.optimal) == (pytest.approx(plain.cost), True)
    assert guided.expanded <= plain.expanded


def test_a_file_that_is_no_plugin_is_skipped_with_a_warning(tmp_path):
    (tmp_path / "junk.so").write_text("junk")
    with pytest.warns(UserWarning, match=r"junk\.so"):
        assert "octile" in astard.Solver(tmp_path).heuristics


def test_ctrl_c_stops_a_call_that_has_released_the_gil():
    """The timer's thread can send the signal during the call only if the GIL is free."""
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a shell's background job starts by ignoring it
    hills = astard.grid(costs=np.random.default_rng(1).uniform(1, 9, (1000, 1000)))
    top, bottom = [(x, 0) for x in range(1000)], [(x, 999) for x in range(1000)]
    for call in (
        lambda: hills.batch(zip(top, bottom, strict=True)),
        lambda: hills.matrix(top, bottom),
        hills.prepare,
    ):
        timer = threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT))
        with pytest.raises(KeyboardInterrupt):
            timer.start()
            call()
    assert hills.info().index_bytes == 0
    assert hills.solve((0, 0), (9, 9)).found


def test_a_prepared_map_opens_prepared(tmp_path):
    hills = astard.grid(costs=np.random.default_rng(1).uniform(1, 9, (40, 40)))
    hills.prepare()
    hills.save(tmp_path / "hills.astar")
    result = astard.load(tmp_path / "hills.astar").solve((0, 0), (39, 39))
    assert result.algorithm == "index"
    assert result.cost == pytest.approx(hills.solve((0, 0), (39, 39), algorithm="astar").cost)


@pytest.mark.parametrize(
    "work",
    [
        "astard.search_implicit(0, lambda n: [(n + 1, 1)], lambda n: False).result",
        "rough.batch([((0, 0), (499, 499))] * 1000, threads=2)",
        "rough.prepare(threads=2)",
        # The thread is ended with half of its results made.
        "[setattr(astard.Result, '__init__', lambda *_: time.sleep(0.01)), rough.batch([['0,0'] * 2] * 99)]",
    ],
)
def test_python_can_exit_while_a_daemon_thread_searches(work):
    # The sleep at exit outlasts the time between two progress reports, the first of which ends the thread.
    program = f"""
import threading, time, numpy, astard
class Lingering:
    def __del__(self, sleep=time.sleep):
        sleep(0.2)
astard.lingering = Lingering()
rough = astard.grid(costs=numpy.random.default_rng(1).uniform(1, 9, (500, 500)))
threading.Thread(target=lambda: {work}, daemon=True).start()
time.sleep(0.1)
"""
    subprocess.run([sys.executable, "-X", "dev", "-c", program], check=True)


def test_a_forked_child_gets_its_index_and_frees_its_map():
    program = """
import multiprocessing, time, numpy, astard
maps = [astard.grid(costs=numpy.random.default_rng(1).uniform(1, 9, (60, 60)))]
maps[0].prepare()
maps[0].edit(cells={(5, 5): astard.WALL})

def work(_):
    while (result := maps[0].solve((0, 0), (59, 59))).algorithm != "index":
        time.sleep(0.01)
    maps.clear()
    return result

with multiprocessing.get_context("fork").Pool(1) as pool:
    (theirs,) = pool.map_async(work, [0]).get(60)
ours = maps[0].solve((0, 0), (59, 59), algorithm="astar")
assert theirs.path == ours.path and theirs.revision == 2
"""
    subprocess.run([sys.executable, "-c", program], check=True, timeout=120)


def test_load_options_say_what_a_file_means(tmp_path):
    def loaded(text, **options):
        (tmp_path / "map.txt").write_text(text)
        return astard.load(tmp_path / "map.txt", **options)

    assert loaded("0 1 5\n1 2 3\n2 0 4\n", format="edges").solve(0, 2).cost == 8
    assert loaded("0 1 5\n1 0 3\n2 0 0\n", format="adjacency").solve(0, 2).cost == 4
    assert loaded("cost,b,a\n2,y,x\n", columns=("a", "b")).solve("x", "y").cost == 2
    assert loaded("2,nan,0\n", unknown=2.5, wall="none").costs().tolist() == [[2, 2.5, 0]]
    assert loaded("#####\n#A B#\n#####\n", letters="AB").solve("A", "B").cost == 2
