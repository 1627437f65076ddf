import subprocess
import sys

import pytest

from playground import cli


@pytest.mark.parametrize(
    ("module", "heavy"),
    [
        ("playground; playground.fit", {"streamlit", "sklearn", "pandas", "plotly"}),
        ("playground.ui.session", {"sklearn", "scipy", "pandas"}),
        ("playground.ui.shell, playground.ui.server", {"numpy"}),
    ],
)
def test_heavy_libraries_stay_off_the_path_to_the_first_picture(module, heavy):
    loaded = subprocess.check_output(
        [sys.executable, "-c", f"import sys, {module}; print(*sys.modules)"], text=True
    )
    assert not heavy & set(loaded.split())


@pytest.mark.parametrize(("arguments", "address"), [([], "127.0.0.1"), (["--lan"], "0.0.0.0")])
def test_the_command_listens_on_loopback_unless_told(arguments, address, monkeypatch):
    monkeypatch.setattr(cli, "_lan_address", lambda: "lecture-laptop")
    passed = cli.streamlit_arguments(arguments)
    assert passed[passed.index("--server.address") + 1] == address
