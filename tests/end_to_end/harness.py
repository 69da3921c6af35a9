"""Starts daemons of the test's own on loopback, and calls them as a stock client does."""

import concurrent.futures
import contextlib
import http.client
import os
import shutil
import subprocess
import tempfile
import threading
import time
import unittest
from pathlib import Path

import grpc
from google.protobuf import descriptor_pb2, message_factory

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("ASTAR_BUILD", ROOT / "build"))
SUPPRESSIONS = Path(__file__).with_name("thread_sanitizer.supp")
FULL = os.environ.get("ASTAR_SOAK") == "full"
SANITIZED = bool(os.environ.get("ASTAR_SANITIZE"))
Code = grpc.StatusCode

_FILES = descriptor_pb2.FileDescriptorSet.FromString(
    (BUILD / "tests/end_to_end/astar.binpb").read_bytes()
).file
_MESSAGES = message_factory.GetMessages(list(_FILES))
METHODS = {
    method.name: (service.name, method)
    for file in _FILES
    for service in file.service
    for method in service.method
}

# Where in row 0 a search starts, to have unruly_plugin.c misbehave.
SEGFAULT, ABORT, LOOP, ALLOCATE, EXIT, DAWDLE, NOT_A_NUMBER, GARBLE = range(1, 9)
WIDTH_THAT_CRASHES, WIDTH_THAT_HANGS = 13, 14


def unruly(name, version=0, on_load="fine"):
    """The bytes of the test plugin, under another name."""
    library = (BUILD / "tests/end_to_end/unruly.so").read_bytes()
    for old, new in [
        ("unruly-name-goes-here", name),
        ("version=0000", f"version={version:04}"),
        ("on_load=fine", f"on_load={on_load}"),
    ]:
        assert old.encode() in library
        library = library.replace(old.encode(), new.encode().ljust(len(old), b"\0"))
    return library


def at(x, y):
    return {"x": x, "y": y}


def floor(width, height):
    return {"rows": ["." * width] * height}


def query(source, start, goal, heuristic="", **options):
    """The fields of a search. `source` is a map's name or an inline grid."""
    return {
        "map": {"name": source} if isinstance(source, str) else {"grid": source},
        "from": at(*start),
        "to": [at(*goal)],
        "options": {"heuristic": heuristic, **options},
    }


def message(method, **fields):
    return _MESSAGES[f"astar.v1.{method}Request"](**fields)


def wait_until(condition, what, seconds=30):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, f"timed out waiting until {what}"
        time.sleep(0.02)


class Client:
    """One connection."""

    def __init__(self, address, token=None, credentials=None):
        # Without the probe, the window stays small, and a reader that stalls is felt soon.
        options = [
            ("grpc.use_local_subchannel_pool", 1),
            ("grpc.enable_http_proxy", 0),
            ("grpc.http2.bdp_probe", 0),
        ]
        if credentials:
            self.channel = grpc.secure_channel(address, credentials, options)
        else:
            self.channel = grpc.insecure_channel(address, options)
        self.metadata = [("authorization", f"Bearer {token}")] if token else []

    def close(self):
        self.channel.close()

    def open(self, name, requests, timeout=120):
        """Begins any call, given its messages or their bytes. Iterate over the result for the replies."""
        return self.channel.stream_stream(
            f"/astar.v1.{METHODS[name][0]}/{name}",
            lambda request: request if isinstance(request, bytes) else request.SerializeToString(),
            _MESSAGES[f"astar.v1.{name}Response"].FromString,
        )(iter(requests), timeout=timeout, metadata=self.metadata)

    def code_of(self, name, requests):
        call = self.open(name, requests)
        with contextlib.suppress(grpc.RpcError):
            list(call)
        return call.code()

    def begin(self, method, /, **fields):
        return self.open(method, [message(method, **fields)])

    def call(self, method, /, **fields):
        """The reply, or the list of them for a method that streams."""
        replies = list(self.begin(method, **fields))
        return replies if METHODS[method][1].server_streaming else replies[0]

    def search(self, *ends, **options):
        return self.call("Search", **query(*ends, **options)).result

    def put(self, name, grid):
        return self.call("PutMap", name=name, replace=True, grid=grid).map.revision

    def is_healthy(self):
        serving = b"\x08\x01"
        return self.channel.unary_unary("/grpc.health.v1.Health/Check")(b"", timeout=60) == serving


class Daemon:
    def __init__(self, command, folder, environment, **settings):
        self.log_file = Path(tempfile.mkstemp(dir=folder, suffix=".log")[1])
        with self.log_file.open("w") as log:
            self.process = subprocess.Popen(
                command,
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
                env=environment,
                cwd=folder,
                **settings,
            )
        self.stopped = False

    def wait_until_listening(self, with_http):
        line = self.process.stdout.readline()
        assert line.startswith("listening on "), self.log()
        self.address = line.removeprefix("listening on ").strip()
        self.http_address = self.process.stdout.readline().split("/")[2] if with_http else None

    def log(self):
        return self.log_file.read_text(errors="replace")

    def wait(self):
        self.stopped = True
        try:
            return self.process.wait(timeout=60)
        finally:
            self.process.kill()
            self.process.stdout.close()
            # A worker's report, or that of a daemon that was killed, shows in no exit status.
            assert "WARNING: ThreadSanitizer" not in self.log(), self.log()

    def stop(self):
        if not self.stopped:
            self.process.terminate()
            assert self.wait() == 0, self.log()

    def kill(self):
        self.process.kill()
        self.wait()

    def workers(self):
        """The process ids of its children."""
        found = []
        for status in Path("/proc").glob("[0-9]*/status"):
            with contextlib.suppress(OSError):
                if f"\nPPid:\t{self.process.pid}\n" in status.read_text():
                    found.append(int(status.parent.name))
        return found

    def descriptors(self, pid=None):
        return len(os.listdir(f"/proc/{pid or self.process.pid}/fd"))

    def resident_mib(self, pid=None):
        pages = Path(f"/proc/{pid or self.process.pid}/statm").read_text().split()[1]
        return int(pages) * os.sysconf("SC_PAGESIZE") / 2**20

    def get(self, path, token=None, tls=None, body=None):
        """The status and the reply. With a body, it is a POST."""
        connection = (
            http.client.HTTPSConnection(self.http_address, timeout=60, context=tls)
            if tls
            else http.client.HTTPConnection(self.http_address, timeout=60)
        )
        with contextlib.closing(connection):
            headers = {"Authorization": f"Bearer {token}"} if token else {}
            connection.request("POST" if body else "GET", path, body, headers)
            reply = connection.getresponse()
            return reply.status, reply.read().decode(errors="replace")

    def metrics(self):
        lines = self.get("/metrics")[1].splitlines()
        return {
            name: float(value) for name, value in (line.rsplit(" ", 1) for line in lines if line[0] != "#")
        }


class DaemonTest(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        (self.folder / "plugins").mkdir()
        (self.folder / "trusted").mkdir()
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("ASTAR_")}
        suppressions = shutil.copy(SUPPRESSIONS, self.folder)  # where a daemon of another user can read it
        self.environment = inherited | {
            "HOME": scratch.name,
            "XDG_STATE_HOME": scratch.name,
            "ASAN_OPTIONS": "handle_segv=0:handle_sigbus=0:quarantine_size_mb=16",
            "TSAN_OPTIONS": f"handle_segv=0:handle_sigbus=0:suppressions={suppressions}",
        }

    def write(self, name, content):
        (self.folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return name

    def astard(self, flags):
        """The command line, with a free port, no store and no HTTP unless `flags` say otherwise."""
        words = flags.split()
        usual = {"--listen": "127.0.0.1:0", "--http": "off", "--store": "memory"}
        for flag, value in usual.items():
            if flag not in words:
                words += [flag, value]
        return [BUILD / "bin/astard", *words]

    def start(self, flags="", **settings):
        daemon = Daemon(self.astard(flags), self.folder, self.environment, **settings)
        self.addCleanup(daemon.stop)
        daemon.wait_until_listening(with_http="--http" in flags)
        return daemon

    def connect(self, daemon, **settings):
        client = Client(daemon.address, **settings)
        self.addCleanup(client.close)
        return client

    def run_program(self, command, status, *words, **variables):
        run = subprocess.run(
            command,
            cwd=self.folder,
            env=self.environment | variables,
            capture_output=True,
            text=True,
            timeout=60,
            check=False,
        )
        said = run.stdout + run.stderr
        self.assertEqual(run.returncode, status, said)
        for word in words:
            self.assertIn(word, said)
        return said

    def astar(self, daemon, line, *words, status=0, **variables):
        command = [BUILD / "bin/astar", *line.split(), "--server", daemon.address]
        return self.run_program(command, status, *words, **variables)

    def does_not_start(self, flags, *words, status=2):
        return self.run_program(self.astard(flags), status, *words)

    @contextlib.contextmanager
    def fails(self, code, *words):
        with self.assertRaises(grpc.RpcError) as caught:
            yield
        self.assertEqual(caught.exception.code(), code, caught.exception.details())
        for word in words:
            self.assertIn(word, caught.exception.details())


@contextlib.contextmanager
def meanwhile(*actions):
    """Repeats each action on a thread of its own during the block, and raises what they raise."""
    done = threading.Event()

    def repeat(action):
        action()
        while not done.is_set():
            action()

    with concurrent.futures.ThreadPoolExecutor(len(actions)) as pool:
        runs = [pool.submit(repeat, action) for action in actions]
        try:
            yield
        finally:
            done.set()
        for run in runs:
            run.result()
