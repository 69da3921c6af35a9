"""A healthy cluster."""

import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from conftest import BUILD, ROOT, astar, database_environment, wait_until
from local_cluster import own_environment, program

import astard


def floor(width=9, height=5):
    return astard.grid(walls=np.zeros((height, width), bool))


def sql(cluster, statement):
    command = [program("psql"), "--no-psqlrc", "-Atc", statement, cluster.url]
    return subprocess.check_output(command, env=database_environment(cluster), text=True).strip()


def test_the_store_passes_the_same_tests_as_on_sqlite(cluster):
    environment = database_environment(cluster) | {"ASTAR_TEST_POSTGRES": cluster.url}
    tests = "--gtest_filter=Changes.*:Indexes.*:Memory.*:Replicas*"
    run = subprocess.run(
        [BUILD / "bin/store_test", tests], env=environment, capture_output=True, text=True, check=False
    )
    assert run.returncode == 0, run.stdout
    assert "OK ] Replicas." in run.stdout


def test_a_map_put_through_one_replica_is_searched_and_streamed_through_the_others(replicas, name):
    for home, replica in enumerate(replicas):
        kept = replica.put(f"{name}-{home}", floor())
        elsewhere = [other.map(kept.name) for other in replicas if other is not replica]
        for remote in elsewhere:
            assert remote.solve((0, 2), (8, 2)).cost == 8
            search = remote.search((0, 2), (8, 2), trace=True)
            assert sum(progress.trace.expanded.sum() for progress in search) == search.result.expanded > 0
        revision = kept.edit(cells={(4, 2): np.inf})
        for remote in elsewhere:
            wait_until(
                lambda remote=remote, revision=revision: remote.solve((0, 2), (8, 2)).revision == revision
            )
            assert remote.solve((0, 2), (8, 2)).cost == 10


def test_a_client_reads_its_own_writes(client, name):
    kept = client.put(name, floor(2, 1))
    with kept.stream() as stream:
        for cost in range(1, 100):
            kept.edit(cells={(0, 0): cost, (1, 0): cost})
            assert kept.solve((0, 0), (1, 0)).cost == cost
            kept.edit(cells={(0, 0): cost + 0.5, (1, 0): cost + 0.5})
            stream.send((0, 0), (1, 0))
            assert stream.receive().cost == cost + 0.5
    for width in range(2, 12):
        assert client.put(name, floor(width, 1), replace=True).solve((0, 0), (width - 1, 0)).found
    client.remove(name)
    with pytest.raises(astard.NotFound):
        kept.solve((0, 0), (1, 0))


def test_the_command_works_through_the_balancer(cluster, name):
    query = ["--from", "3,32", "--to", "73,4", "--json"]
    alone = subprocess.check_output([BUILD / "bin/astar", "solve", ROOT / "examples/harbour.map", *query])
    cost = json.loads(alone)["cost"]
    for _ in cluster.replicas:
        assert (
            json.loads(astar(cluster.address, "solve", "examples/harbour.map", *query).stdout)["cost"] == cost
        )
    astar(cluster.address, "batch", "examples/harbour.map", "examples/harbour-trips.csv", "--prepare")
    assert sql(cluster, "SELECT COUNT(*) FROM astar_maps WHERE name LIKE '~%'") == "0"

    astar(cluster.address, "map", "put", name, "examples/harbour.map")
    assert json.loads(astar(cluster.address, "solve", f"@{name}", *query).stdout)["cost"] == cost
    astar(cluster.address, "map", "edit", name, "--wall", "73,4")
    assert "goal_blocked" in astar(cluster.address, "solve", f"@{name}", *query, status=1).stdout
    astar(cluster.address, "map", "remove", name)
    astar(cluster.address, "solve", f"@{name}", *query, status=2)


@pytest.mark.parametrize(("affinity", "answering"), [(False, 3), (True, 1)])
def test_affinity_keeps_a_map_on_one_replica(cluster, name, affinity, answering):
    # Each replica logs the calls that it refuses.
    with astard.connect(cluster.add_balancer(affinity=affinity)) as client:
        for _ in range(6):
            with pytest.raises(astard.NotFound):
                client.map(name)
    assert sum(name in replica.log.read_text() for replica in cluster.replicas) == answering


def test_a_search_on_a_map_in_memory_makes_no_database_call(cluster, client, replicas, name):
    kept = client.put(name, floor())
    kept.edit(cells={(4, 2): np.inf})
    for replica in replicas:
        replica.map(name)

    def statements_about_the_map():
        return cluster.database.log.read_text().count(name)

    sql(cluster, "ALTER SYSTEM SET log_statement = 'all'")
    try:
        sql(cluster, "SELECT pg_reload_conf()")
        wait_until(lambda: kept.info() and statements_about_the_map() > 0)
        before = statements_about_the_map()
        assert all(kept.solve((0, 2), (8, 2)).cost == 10 for _ in range(300))
        assert statements_about_the_map() == before
    finally:
        sql(cluster, "ALTER SYSTEM RESET log_statement")
        sql(cluster, "SELECT pg_reload_conf()")


def test_no_password_reaches_the_log(cluster):
    def command(password):
        url = cluster.url.replace("astar@", f"astar:{password}@")
        return [
            BUILD / "bin/astard",
            "--listen",
            "127.0.0.1:0",
            "--http",
            "off",
            "--log-level",
            "debug",
            "--store",
            url,
        ]

    options = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True, "env": own_environment()}
    with subprocess.Popen(command(cluster.password), **options) as daemon:
        said = ""
        for line in daemon.stdout:
            said += line
            if line.startswith("listening"):
                daemon.terminate()
    assert daemon.returncode == 0
    assert f"port={cluster.database_port}" in said
    assert cluster.password not in said

    refused = subprocess.run(command("hunter2"), check=False, timeout=60, **options)
    assert refused.returncode == 2
    assert "password authentication failed" in refused.stdout
    assert "hunter2" not in refused.stdout


def test_the_local_cluster_stops_everything_on_exit():
    command = [
        sys.executable,
        ROOT / "daemon/deploy/local_cluster.py",
        "--port",
        "0",
        "--astard",
        BUILD / "bin/astard",
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as script:
        try:
            lines = [script.stdout.readline().split() for _ in range(5)]
            address, folder = lines[0][-1], Path(lines[-1][3].rstrip("."))
            astar(address, "map", "put", "harbour", "examples/harbour.map")
            processes = Path(f"/proc/{script.pid}/task/{script.pid}/children").read_text().split()
            assert len(processes) == 5
            assert folder.is_dir()
        finally:
            script.terminate()
    assert script.returncode == 0
    assert not any(Path(f"/proc/{process}").exists() for process in processes)
    assert not folder.exists()
