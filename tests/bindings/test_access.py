import os
import subprocess
from contextlib import contextmanager

import pytest
from conftest import BUILD, wall_grid

import astard

SEARCH, ADMIN = "searcher-0123456789", "the-admin-0123456789"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in [name for name in os.environ if name.startswith(("ASTAR_TLS", "ASTAR_TOKEN"))]:
        monkeypatch.delenv(name)
    (tmp_path / "search").write_text(SEARCH)
    (tmp_path / "admin").write_text(ADMIN)


@contextmanager
def serving(flags):
    command = [BUILD / "bin/astard", "--http", "off", "--store", "memory", *flags.split()]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as daemon:
        try:
            yield daemon.stdout.readline().split()[-1]
        finally:
            daemon.terminate()


def test_tokens_on_a_unix_socket(monkeypatch, tmp_path):
    with serving(
        "--listen unix:astard.sock --plugin-dir . --search-tokens search --admin-tokens admin"
    ) as address:
        with (
            astard.connect(address) as nobody,
            pytest.raises(astard.NotAllowed, match="needs a bearer token"),
        ):
            nobody.maps()
        with astard.connect(address, token=ADMIN + "\n") as admin:
            admin.put("wall", wall_grid())
            assert admin.reload_plugins() == []
            (tmp_path / "junk.so").write_text("no library")
            with pytest.raises(astard.HeuristicFailed, match="junk"):
                admin.reload_plugins()
        monkeypatch.setenv("ASTAR_TOKEN", SEARCH)
        with astard.connect(address) as searcher:
            assert searcher.map("wall").solve((1, 2), (5, 2)).cost == 8
            with searcher.upload(wall_grid()).stream() as stream:
                stream.send((1, 2), (5, 2))
                assert stream.receive().cost == 8
            with pytest.raises(astard.NotAllowed, match="admin token"):
                searcher.remove("wall")


def make_certificate(name):
    line = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1"
    line += f" -subj /CN={name} -addext subjectAltName=IP:127.0.0.1 -keyout {name}.key -out {name}.pem"
    subprocess.run(line.split(), check=True, capture_output=True)


@pytest.mark.parametrize(("variable", "value"), [("SSL_CERT_FILE", "server.pem"), ("SSL_CERT_DIR", ".")])
def test_tls_trusts_the_systems_authorities(monkeypatch, variable, value):
    make_certificate("server")
    subprocess.run(["openssl", "rehash", "."], check=True)
    make_certificate("other")
    with serving("--listen 127.0.0.1:0 --tls-cert server.pem --tls-key server.key") as address:
        with astard.connect(address, tls=True) as wary, pytest.raises(astard.Unavailable, match=r"(?i)verif"):
            wary.maps()
        monkeypatch.setenv(variable, value)
        with astard.connect(address, tls=True) as client:
            assert client.maps() == {}
        with astard.connect(address, tls_ca="other.pem") as wary, pytest.raises(astard.Unavailable):
            wary.maps()


def test_mutual_tls():
    make_certificate("server")
    make_certificate("client")
    with serving(
        "--listen 127.0.0.1:0 --tls-cert server.pem --tls-key server.key --tls-client-ca client.pem"
    ) as address:
        with (
            astard.connect(address, tls_ca="server.pem", timeout=1) as nobody,
            pytest.raises(astard.Unavailable),
        ):
            nobody.maps()
        with astard.connect(
            address, tls_ca="server.pem", tls_cert="client.pem", tls_key="client.key"
        ) as known:
            assert known.maps() == {}


def test_a_token_is_not_sent_in_clear_to_another_machine():
    with serving("--listen 127.0.0.1:0 --search-tokens search") as address:
        address = address.replace("127.0.0.1", "0.0.0.0")  # the same port, by no loopback address
        with pytest.raises(astard.InvalidInput, match="unencrypted"):
            astard.connect(address, token=SEARCH)
        with astard.connect(address, token=SEARCH, send_token_in_clear=True) as client:
            assert client.maps() == {}
