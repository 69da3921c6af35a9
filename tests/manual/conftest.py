import subprocess

import pytest
from pages import BUILD


@pytest.fixture(scope="session")
def prefix(tmp_path_factory):
    """Stands for /usr."""
    folder = tmp_path_factory.mktemp("usr")
    subprocess.run(["cmake", "--install", BUILD, "--prefix", folder], check=True, stdout=subprocess.DEVNULL)
    return folder
