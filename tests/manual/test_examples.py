"""Types each page's examples into one shell, from top to bottom, in a folder that looks like a checkout."""

import os
import re
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

import pytest
from pages import BUILD, PAGES, ROOT, examples_in

NEXT_COMMAND = "--- the next block ---\n"


def reserved_address():
    """A socket that is bound but not listening keeps a port for the daemon."""
    with socket.socket() as holder:
        holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        holder.bind(("127.0.0.1", 0))
        yield f"127.0.0.1:{holder.getsockname()[1]}"


grpc_address = pytest.fixture(reserved_address, name="grpc_address")
http_address = pytest.fixture(reserved_address, name="http_address")


@pytest.fixture
def folder():
    # Short enough for the path of a Unix socket.
    with tempfile.TemporaryDirectory() as name:
        shutil.copytree(ROOT / "examples", f"{name}/examples")
        Path(name, "proto").symlink_to(ROOT / "proto")
        Path(name, "build").symlink_to(BUILD)
        yield Path(name)


def pattern_of(output):
    """Spacing does not count, and "…" stands for anything."""
    return ".*?".join(re.escape(part) for part in "".join(output.split()).split("…"))


def script_of(name, blocks, folder):
    """The commands, and what each must print. Files are saved first, wherever the page shows them."""
    commands, outputs = [], []
    for block in blocks:
        if block.label == "output":
            outputs[-1] = pattern_of(block.text)
        elif block.label:
            (folder / block.label).write_text(block.text, encoding="utf-8")
        elif block.language == "sh":
            assert not re.search(r"\bsudo\b|postgresql://", block.text), "it would reach outside the test"
            commands.append(f"{block.first}\n{block.text}")
            outputs.append("")
        elif block.language == "rust":
            assert name == "docs/c-and-rust.md", "only that page is among the crate's doc tests"
        else:
            assert block.language == "python", f"nothing runs this:\n{block.text}"
    if program := "".join(block.text for block in blocks if block.language == "python"):
        (folder / "page.py").write_text(program, encoding="utf-8")
        commands.append("python page.py\n")
        outputs.append("^" + pattern_of("".join(re.findall(r"print\(.*\) +# (.*)", program))) + "$")
    return commands, outputs


@pytest.mark.parametrize("name", PAGES)
def test_examples(name, folder, prefix, grpc_address, http_address):
    page = (ROOT / name).read_text(encoding="utf-8")
    for written, meant in {
        r"[\w.]+:50051": grpc_address,
        r"[\w.]+:8050": http_address,
        r"(?<=[ \"':])(~|(?=/(run|srv|var)/))": str(folder),
        r"/usr(?=/share/doc)": str(prefix),
    }.items():
        page = re.sub(written, meant, page)
    commands, outputs = script_of(name, examples_in(page), folder)

    (pkg_config,) = prefix.glob("lib*/**/pkgconfig")
    environment = {key: value for key, value in os.environ.items() if not key.startswith("ASTAR_")} | {
        "checkout": str(ROOT),
        "http_address": http_address,
        "ASTAR_SERVER": grpc_address,
        "XDG_STATE_HOME": f"{folder}/.local/state",
        "PATH": f"{prefix}/bin:{os.environ['PATH']}",
        "PKG_CONFIG_PATH": str(pkg_config),
        "LD_LIBRARY_PATH": str(pkg_config.parent),
        "no_proxy": f"127.0.0.1,{os.environ.get('no_proxy', '')}",
    }
    script = f"printf -- '{NEXT_COMMAND}'\n".join(
        [(ROOT / "tests/manual/terminal.sh").read_text(), *commands]
    )
    ran = subprocess.run(
        ["bash", "-c", script],
        cwd=folder,
        env=environment,
        stdout=subprocess.PIPE,
        encoding="utf-8",
        timeout=600,
    )
    printed = ran.stdout.split(NEXT_COMMAND)
    assert ran.returncode == 0, f"{['', *commands][len(printed) - 1]}\n{printed[-1]}"
    for command, output, text in zip(commands, outputs, printed[1:], strict=True):
        assert re.search(output, "".join(text.split())), f"{command}\n{text}"
