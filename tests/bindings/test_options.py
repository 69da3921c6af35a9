"""A query option goes by one name, and no interface may lack it."""

import re
import subprocess

from conftest import BUILD, ROOT

import astard
from astard._channel import message_type


def names_in(text, pattern):
    return {name.replace("-", "_") for name in re.findall(pattern, text)}


def test_every_interface_has_the_options_of_the_proto():
    usage = subprocess.run([BUILD / "bin/astar", "solve", "--help"], capture_output=True, text=True).stdout
    header = (ROOT / "capi/include/astar.h").read_text()
    offered = {
        "C": names_in(header.split("struct astar_options {")[1].split("}")[0], r"(\w+);"),
        "Python": set(astard.Options.__annotations__),
        "Rust": names_in((ROOT / "clients/rust/astard/src/options.rs").read_text(), r"pub (\w+):"),
        # It has a flag for each form of path, and takes more starts as it takes the first.
        "the command": names_in(
            usage.replace("--waypoints", "--path-form").replace("--from", "--more-starts"), r"--([a-z-]+)"
        ),
    }
    options = set(message_type("Options").DESCRIPTOR.fields_by_name)
    assert "snap" in options
    assert {interface: options - names for interface, names in offered.items() if options - names} == {}
