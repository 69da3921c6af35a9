"""Replicas behind a pooler, and backups of their database."""

import os
import pwd
import subprocess
import time
from contextlib import ExitStack

import numpy as np
import pytest
from conftest import BUILD, database_environment, wait_until
from local_cluster import LOOPBACK, Process, accepts, program, running_cluster
from test_replicas import floor, sql

import astard


@pytest.fixture
def pooled():
    """Two replicas behind PgBouncer in transaction mode."""
    with running_cluster(BUILD / "bin/astard", 0) as cluster:
        port = cluster._reserve_port()
        (cluster.folder / "users.txt").write_text(f'"astar" "{cluster.password}"\n')
        (cluster.folder / "pgbouncer.ini").write_text(
            f"[databases]\npostgres = host={LOOPBACK} port={cluster.database_port}\n"
            f"[pgbouncer]\nlisten_addr = {LOOPBACK}\nlisten_port = {port}\nunix_socket_dir =\n"
            f"pool_mode = transaction\ndefault_pool_size = 2\n"
            f"auth_type = scram-sha-256\nauth_file = {cluster.folder}/users.txt\n"
        )
        nobody = pwd.getpwnam("nobody")
        account = {"user": nobody.pw_uid, "group": nobody.pw_gid} if os.geteuid() == 0 else {}
        command = [program("pgbouncer"), cluster.folder / "pgbouncer.ini"]
        cluster._start(Process(command, cluster.folder / "pgbouncer.log", lambda: accepts(port), **account))
        cluster.url = f"postgresql://astar@{LOOPBACK}:{port}/postgres"
        for _ in range(2):
            cluster.add_replica(BUILD / "bin/astard")
        yield cluster


def test_replicas_catch_up_behind_a_pooler_that_drops_notifications(pooled):
    def soon(condition):
        began = time.monotonic()
        wait_until(condition)
        assert time.monotonic() - began < 10

    def is_gone():
        try:
            remote.solve((0, 2), (8, 2))
        except astard.NotFound:
            return True
        return False

    with ExitStack() as stack:
        writer, reader = (stack.enter_context(astard.connect(at, timeout=60)) for at in pooled.addresses)
        kept = writer.put("m", floor())
        remote = reader.map("m")
        assert remote.solve((0, 2), (8, 2)).cost == 8
        kept.edit(cells={(4, 2): np.inf})
        soon(lambda: remote.solve((0, 2), (8, 2)).cost == 10)
        soon(lambda: "notifications do not arrive" in pooled.replicas[1].log.read_text())
        kept.prepare()
        soon(lambda: remote.solve((0, 2), (8, 2)).algorithm == "index")
        writer.put("m", floor(), replace=True)
        soon(lambda: remote.solve((0, 2), (8, 2)).cost == 8)
        writer.remove("m")
        soon(is_gone)
    # The replicas leave no settings behind on the connections that others share.
    assert sql(pooled, "SHOW lock_timeout") == "0"


def test_a_backup_restores_into_a_file_and_from_there_into_another_database(
    cluster, replicas, name, tmp_path
):
    def run_astard(owner, store, *flags):
        command = [BUILD / "bin/astard", "--store", store, *flags]
        subprocess.run(command, env=database_environment(owner), check=True, timeout=120)

    replicas[0].put(name, floor()).edit(cells={(4, 2): np.inf})
    run_astard(cluster, cluster.url, "--backup", tmp_path / "first.db")
    run_astard(cluster, tmp_path / "maps.db", "--restore", tmp_path / "first.db")
    run_astard(cluster, tmp_path / "maps.db", "--backup", tmp_path / "second.db")
    with running_cluster(BUILD / "bin/astard", 0) as other:
        run_astard(other, other.url, "--restore", tmp_path / "second.db")
        other.add_replica(BUILD / "bin/astard")
        with astard.connect(other.addresses[0], timeout=60) as client:
            result = client.map(name).solve((0, 2), (8, 2))
            assert (result.cost, result.revision) == (10, 2)
            assert client.map(name).edit(cells={(4, 2): 1}) == 3
