"""Tokens, TLS and mutual TLS, over gRPC and HTTP, and from the command."""

import signal
import socket
import ssl
import struct

import grpc
from harness import METHODS, Code, DaemonTest, message, wait_until

SEARCH, ADMIN, WRONG = "searcher-0123456789", "the-admin-0123456789", "searcher-0123456780"
TOKENS = "--search-tokens search.txt --admin-tokens admin.txt"
TLS = "--tls-cert server.pem --tls-key server.key"
HTTP = "--http 127.0.0.1:0"
DENIALS = {Code.UNAUTHENTICATED, Code.PERMISSION_DENIED, Code.UNAVAILABLE}


def codes_of_every_call(client):
    """Each method gets an empty request, so one that is let in either succeeds or is found to be invalid."""
    return {name: client.code_of(name, [message(name)]) for name in METHODS}


def reflect(client):
    list_services = b"\x3a\x00"
    call = client.channel.stream_stream("/grpc.reflection.v1alpha.ServerReflection/ServerReflectionInfo")
    return list(call(iter([list_services]), metadata=client.metadata, timeout=60))


class AccessTest(DaemonTest):
    def setUp(self):
        super().setUp()
        self.write("search.txt", f"\ufeff# for the game\r\n\r\n {SEARCH} \r\n")
        self.write("admin.txt", ADMIN)
        self.write("wall.txt", ".#.\n...\n")

    def assert_all_refused(self, client, code):
        self.assertEqual(codes_of_every_call(client), dict.fromkeys(METHODS, code))

    def assert_none_refused(self, client):
        self.assertEqual(set(codes_of_every_call(client).values()) & DENIALS, set())


class Tokens(AccessTest):
    def test_each_call_needs_its_right(self):
        daemon = self.start(f"{TOKENS} {HTTP} --log-level debug")
        for token in (None, WRONG, SEARCH[:-1], SEARCH + "0"):
            client = self.connect(daemon, token=token)
            self.assert_all_refused(client, Code.UNAUTHENTICATED)
            with self.fails(Code.UNAUTHENTICATED, "token"):
                reflect(client)
            self.assertEqual(daemon.get("/metrics", token)[0], 401)
        searcher = self.connect(daemon, token=SEARCH)
        refused = {name: code for name, code in codes_of_every_call(searcher).items() if code in DENIALS}
        admin_calls = [name for name, (service, _) in METHODS.items() if service == "AdminService"]
        self.assertEqual(refused, dict.fromkeys(admin_calls, Code.PERMISSION_DENIED))
        self.assertIn(b"astar.v1.SearchService", reflect(searcher)[0])
        self.assert_none_refused(self.connect(daemon, token=ADMIN))

        self.assertTrue(self.connect(daemon).is_healthy())
        self.assertEqual([daemon.get(path)[0] for path in ("/healthz", "/readyz")], [200, 200])
        status, metrics = daemon.get("/metrics", SEARCH)
        self.assertEqual(status, 200)
        self.assertIn("does not accept that token", daemon.log())
        self.assertNotIn("012345678", daemon.log() + metrics)

    def test_the_viewers_bridge_has_the_same_rights(self):
        daemon = self.start(f"{TOKENS} {HTTP}")
        empty_message = struct.pack("<II", 7, 2) + b"message{}"

        def has(code, route, token):
            return f"status:{code.value[0]}" in daemon.get(f"/api/{route}", token, body=empty_message)[1]

        routes = "DownloadMap StreamSearch UploadMap PutMap"
        for route in routes.split():
            self.assertTrue(has(Code.UNAUTHENTICATED, route, None), route)
            self.assertTrue(has(Code.UNAUTHENTICATED, route, WRONG), route)
        self.assertTrue(has(Code.NOT_FOUND, "DownloadMap", SEARCH))
        self.assertTrue(has(Code.PERMISSION_DENIED, "PutMap", SEARCH))
        self.assertTrue(has(Code.INVALID_ARGUMENT, "PutMap", ADMIN))

    def test_the_command_sends_one(self):
        daemon = self.start(TOKENS)
        self.astar(daemon, "map list", "--token-file", "ASTAR_TOKEN", status=2)
        self.astar(daemon, "map put m wall.txt --token-file search.txt", "admin token", status=2)
        self.astar(daemon, "map put m wall.txt --token-file admin.txt")
        self.astar(daemon, "solve wall.txt --from 0,0 --to 2,0 --json", '"cost": 4', ASTAR_TOKEN=SEARCH)
        self.astar(daemon, "batch @m " + self.write("q.csv", 'from,to\n"0,0","2,0"\n'), ASTAR_TOKEN=SEARCH)

    def test_the_command_keeps_it_off_the_network(self):
        daemon = self.start(TOKENS)
        daemon.address = daemon.address.replace(
            "127.0.0.1", "0.0.0.0"
        )  # the same port, by no loopback address
        self.astar(daemon, "map list --token-file search.txt", "unencrypted", status=2)
        self.astar(daemon, "map list --token-file search.txt --send-token-in-clear")

    def test_sighup_revokes_and_a_bad_file_changes_nothing(self):
        daemon = self.start(TOKENS)
        searcher = self.connect(daemon, token=SEARCH)
        self.write("search.txt", "too-short")
        daemon.process.send_signal(signal.SIGHUP)
        wait_until(lambda: "search.txt, line 1" in daemon.log(), "it has complained")
        self.assertNotIn("too-short", daemon.log())
        searcher.call("ListMaps")
        self.write("search.txt", "")
        daemon.process.send_signal(signal.SIGHUP)
        wait_until(lambda: "read the tokens" in daemon.log(), "it has read them")
        self.assert_all_refused(searcher, Code.UNAUTHENTICATED)

    def test_files_that_would_protect_nothing_are_refused(self):
        self.does_not_start("--admin-tokens none.txt", "none.txt")
        self.does_not_start("--admin-tokens " + self.write("empty.txt", "# none\n"), "no token")
        self.run_program([*self.astard(""), "--admin-tokens", ""], 2, "empty")


class Certificates(AccessTest):
    def setUp(self):
        super().setUp()
        self.certify("authority")
        self.certify("stranger")
        signed = "-CA authority.pem -CAkey authority.key -addext basicConstraints=CA:FALSE"
        self.certify("server", f"{signed} -addext subjectAltName=IP:127.0.0.1")
        self.certify("client", signed)

    def certify(self, name, more=""):
        line = (
            f"openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1 -subj /CN={name}"
        )
        self.run_program(f"{line} -keyout {name}.key -out {name}.pem {more}".split(), 0)

    def over_tls(self, daemon, identity=None, **settings):
        files = ["authority.pem"] + ([f"{identity}.key", f"{identity}.pem"] if identity else [])
        credentials = grpc.ssl_channel_credentials(*((self.folder / file).read_bytes() for file in files))
        return self.connect(daemon, credentials=credentials, **settings)

    def https(self, identity=None):
        context = ssl.create_default_context(cafile=self.folder / "authority.pem")
        if identity:
            context.load_cert_chain(self.folder / f"{identity}.pem", self.folder / f"{identity}.key")
        return context

    def test_tls_with_tokens(self):
        daemon = self.start(f"{TLS} {TOKENS} {HTTP}")
        self.assert_all_refused(self.connect(daemon, token=ADMIN), Code.UNAVAILABLE)
        self.assert_all_refused(self.over_tls(daemon), Code.UNAUTHENTICATED)
        self.assert_none_refused(self.over_tls(daemon, token=ADMIN))
        self.assertEqual(daemon.get("/readyz", tls=self.https())[0], 200)
        self.astar(daemon, "map list --tls-ca authority.pem --token-file search.txt")
        self.astar(daemon, "map list --tls-ca stranger.pem --token-file search.txt", "TLS", status=2)
        self.astar(daemon, "map list --token-file search.txt", "TLS", status=2)

    def test_mutual_tls(self):
        daemon = self.start(f"{TLS} --tls-client-ca authority.pem {HTTP}")
        for identity in (None, "stranger"):
            self.assert_all_refused(self.over_tls(daemon, identity), Code.UNAVAILABLE)
            with self.assertRaises(OSError):
                daemon.get("/metrics", tls=self.https(identity))
        self.assert_none_refused(self.over_tls(daemon, "client"))
        self.assertEqual(daemon.get("/metrics", tls=self.https("client"))[0], 200)
        for flags, cause in [
            ("--tls-ca authority.pem", "whether it wants yours"),
            ("--tls-ca stranger.pem", "certificate verify failed"),
            ("--tls-ca client.key", "--tls-ca holds no certificate"),
            ("--tls-ca authority.pem --tls-cert client.key --tls-key client.key", "--tls-cert holds no"),
            ("--tls-ca authority.pem --tls-cert client.pem --tls-key stranger.key", "key of --tls-cert"),
        ]:
            said = self.astar(daemon, f"map list {flags}", cause, status=2)
            self.assertEqual(len(said.splitlines()), 1, said)
        self.astar(
            daemon, "map put m wall.txt --tls-ca authority.pem --tls-cert client.pem --tls-key client.key"
        )
        variables = {
            "ASTAR_TLS_CA": "authority.pem",
            "ASTAR_TLS_CERT": "client.pem",
            "ASTAR_TLS_KEY": "client.key",
        }
        self.astar(daemon, "map show m", **variables)

    def test_https_resumes_sessions_under_mutual_tls(self):
        daemon = self.start(f"{TLS} --tls-client-ca authority.pem {HTTP}")
        host, port = daemon.http_address.split(":")
        for version in (ssl.TLSVersion.TLSv1_2, ssl.TLSVersion.TLSv1_3):
            context, session = self.https("client"), None
            context.maximum_version = version
            for attempt in range(3):
                plain = socket.create_connection((host, int(port)), 30)
                with context.wrap_socket(plain, server_hostname=host, session=session) as connection:
                    connection.sendall(b"GET /readyz HTTP/1.0\r\n\r\n")
                    self.assertIn(b" 200 ", connection.recv(4096))
                    self.assertEqual(connection.session_reused, attempt > 0)
                    session = connection.session

    def test_files_that_do_not_fit_are_refused(self):
        self.does_not_start("--tls-cert server.pem", "--tls-key")
        self.does_not_start("--tls-client-ca authority.pem", "--tls-cert")
        self.does_not_start("--tls-cert server.pem --tls-key client.key", "client.key is not", "server.pem")
        self.does_not_start("--tls-cert wall.txt --tls-key server.key", "wall.txt", "PEM")
        self.does_not_start(f"{TLS} --tls-client-ca client.key", "client.key")

    def test_beyond_loopback_needs_tls_and_authentication(self):
        # The missing plugin folder ends a daemon that gets past the check, before it listens.
        for flag in ("--listen", "--http"):
            exposed = f"{flag} 0.0.0.0:0 --plugin-dir missing"
            for lacking in ("", TLS, TOKENS):
                self.does_not_start(f"{exposed} {lacking}", "not a loopback", "--allow-anyone-on-the-network")
            for enough in (
                f"{TLS} {TOKENS}",
                f"{TLS} --tls-client-ca authority.pem",
                "--allow-anyone-on-the-network",
            ):
                self.does_not_start(f"{exposed} {enough}", "cannot read the plugin folder")
