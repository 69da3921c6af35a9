"""Runs the manual's examples. Those in Rust are doc tests of the crate."""

import os
import re
import subprocess

import pytest
from conftest import BUILD, ROOT


def blocks(page, language):
    found = re.findall(
        rf"^```{language}\n(.*?)^```$", (ROOT / "docs" / page).read_text(), re.DOTALL | re.MULTILINE
    )
    assert found
    return found


def shell(script, folder):
    environment = {**os.environ, "PATH": f"{BUILD}/bin:{os.environ['PATH']}"}
    ran = subprocess.run(
        ["bash", "-ec", script], cwd=folder, env=environment, stdout=subprocess.PIPE, text=True
    )
    assert ran.returncode == 0, ran.stdout
    return ran.stdout


@pytest.mark.parametrize(
    ("program", "output"),
    list(zip(blocks("c-and-rust.md", "c"), blocks("c-and-rust.md", "text"), strict=True)),
)
def test_c(program, output, tmp_path):
    (tmp_path / "path.c").write_text(program)
    assert shell("cc path.c $(pkg-config --cflags --libs astar) && ./a.out", tmp_path) == output


def test_python(address, client, monkeypatch, capsys):
    monkeypatch.setenv("ASTAR_SERVER", address)
    monkeypatch.chdir(ROOT)
    program = "\n".join(blocks("python.md", "python"))
    exec(program, {})
    assert capsys.readouterr().out.splitlines() == re.findall(r"print\(.*\) +# (.*)", program)


def test_plugins(tmp_path):
    (tmp_path / "mine.c").write_text(blocks("plugins.md", "c")[0])
    script = "\n".join(blocks("plugins.md", "sh")).replace("/usr/share/doc/astard", f"'{ROOT}'")
    assert "100.28" in shell(script, tmp_path)

    serve, *commands = (line.removeprefix("$ ") for line in blocks("plugins.md", "console")[0].splitlines())
    apart = ["--listen", "127.0.0.1:0", "--http", "off", "--store", "memory"]
    words = [BUILD / "bin/astard", *serve.split()[1:-1], *apart]
    with subprocess.Popen(words, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as daemon:
        try:
            address = daemon.stdout.readline().split()[-1]
            script = "\n".join(["export ASTAR_SERVER=127.0.0.1:50051", *commands])
            printed = shell(script.replace("127.0.0.1:50051", address), tmp_path)
        finally:
            daemon.terminate()
    assert "astar with mine" in printed
    assert "the columns that are left" in printed
