"""What HAProxy's configurations do about certificates, and about replicas that freeze or drain."""

import os
import signal
import subprocess
import time

import numpy as np
import pytest
from conftest import BUILD, astar, wait_until
from local_cluster import running_cluster

import astard


def certify(folder, name, authority=None):
    command = f"openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1 -subj /CN={name}"
    command += f" -keyout {name}.key -out {name}.pem"
    if authority:
        command += f" -CA {authority}.pem -CAkey {authority}.key -addext basicConstraints=CA:FALSE"
        command += f" -addext subjectAltName=IP:127.0.0.1,DNS:{name}"
    subprocess.run(command.split(), cwd=folder, check=True, capture_output=True)
    (folder / f"{name}.both").write_text(
        (folder / f"{name}.pem").read_text() + (folder / f"{name}.key").read_text()
    )


def identity(folder, name):
    return ["--tls-cert", str(folder / f"{name}.pem"), "--tls-key", str(folder / f"{name}.key")]


def test_the_tls_configuration_admits_only_clients_with_a_certificate(tmp_path):
    certify(tmp_path, "authority")
    certify(tmp_path, "stranger")
    for name in ("replica", "proxy", "client"):
        certify(tmp_path, name, "authority")
    authority = str(tmp_path / "authority.pem")
    flags = [*identity(tmp_path, "replica"), "--tls-client-ca", authority]
    with running_cluster(BUILD / "bin/astard", 3, *flags) as cluster:
        address = cluster.add_balancer(
            config="haproxy-tls.cfg",
            ASTAR_CERTIFICATE=str(tmp_path / "proxy.both"),
            ASTAR_CLIENT_AUTHORITY=authority,
            ASTAR_REPLICA_CERTIFICATE=str(tmp_path / "proxy.both"),
            ASTAR_REPLICA_AUTHORITY=authority,
            ASTAR_REPLICA_NAME="replica",
        )
        put = ["map", "put", "harbour", "examples/harbour.map", "--tls-ca", authority]
        for refused in ([], identity(tmp_path, "stranger")):
            assert "certificate" in astar(address, *put, *refused, status=2).stderr
        astar(address, *put, *identity(tmp_path, "client"))

        time.sleep(2)  # for several checks, which resume their TLS sessions
        (log,) = cluster.folder.glob("haproxy-*.log")
        assert "Server replicas/" not in log.read_text()


def test_a_draining_replica_keeps_its_calls():
    with running_cluster(BUILD / "bin/astard", 3, "--shutdown-grace", "1m") as cluster:
        address = cluster.add_balancer()
        with astard.connect(address, timeout=60) as client:
            kept = client.put("m", astard.grid(walls=np.zeros((1000, 1000), bool)))
            search = kept.search((0, 0), (999, 999), heuristic="zero", trace=True)
            next(search)
            cluster.stop_replicas()  # so that no other could take the search over
            (log,) = cluster.folder.glob("haproxy-*.log")
            wait_until(lambda: log.read_text().count("Server replicas/") >= 3)
            time.sleep(1)
            list(search)
            assert search.result.cost == 1998


def test_the_command_fails_with_the_cause_when_every_replica_is_frozen(cluster, client, name):
    client.put(name, astard.grid(walls=np.zeros((1000, 1000), bool)))
    command = [
        BUILD / "bin/astar",
        "reach",
        f"@{name}",
        "--from",
        "0,0",
        "--json",
        "--server",
        cluster.address,
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as reach:
        try:
            for replica in cluster.replicas:
                replica.running.send_signal(signal.SIGSTOP)
            assert "no replica that answers" in reach.communicate(timeout=60)[1]
            assert reach.returncode == 2
        finally:
            reach.kill()
            for replica in cluster.replicas:
                replica.running.send_signal(signal.SIGCONT)
    time.sleep(1)  # for the balancer to notice
    astar(cluster.address, "map", "show", name)


def test_python_fails_with_the_cause_when_every_replica_is_frozen(cluster, name):
    with astard.connect(cluster.address) as client:
        kept = client.put(name, astard.grid(walls=np.zeros((1000, 1000), bool)))
        search = kept.search((0, 0), (999, 999), heuristic="zero", trace=True)
        next(search)
        began = time.monotonic()
        try:
            for replica in cluster.replicas:
                replica.running.send_signal(signal.SIGSTOP)
                os.waitpid(replica.running.pid, os.WUNTRACED)
            for call in (lambda: kept.solve((0, 0), (1, 1)), lambda: search.result):
                with pytest.raises(astard.Unavailable, match="no replica that answers"):
                    call()
            assert time.monotonic() - began < 60
        finally:
            for replica in cluster.replicas:
                replica.running.send_signal(signal.SIGCONT)
        assert kept.solve((0, 0), (1, 1)).cost == 2


def test_python_keeps_a_silent_call_through_the_balancer(client, name):
    """A stream at rest looks the same on the wire as a long search."""
    with client.put(name, astard.grid(walls=[[0, 0]])).stream() as stream:
        stream.send((0, 0), (1, 0))
        stream.receive()
        attempt = stream._call._stream
        time.sleep(35)
        stream.send((0, 0), (1, 0))
        assert stream.receive().cost == 1
        assert stream._call._stream is attempt
