"""The solver's tests again, on the site's own NumPy: with indices of 32 bits, and without libsvm."""

import re
import subprocess
import sys
from importlib.metadata import version

from playground.hosts.site.builder import pinned

TOOLS = [f"{name}=={version(name)}" for name in ("pytest", "hypothesis")]
# These two take a minute there.
SLOW = "not heights_and_weights and not a_wide_cloud"


def test_the_solvers_tests_pass_under_pyodide(tmp_path):
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-compile", *pinned.FOR_PYODIDE]
    subprocess.run([*pip, "--target", tmp_path, *TOOLS], check=True)
    options = [
        "-q",
        "--capture=sys",
        "-p",
        "tests.hosts.without_peers",
        "-p",
        "no:faulthandler",
        "-p",
        "no:cacheprovider",
    ]
    folders = {
        "checkout": pinned.CHECKOUT,
        "wheels": pinned.wheels(pinned.CHECKOUT / "build/downloads"),
        "tools": tmp_path,
    }
    chosen = ["/checkout/tests/svm", "/checkout/tests/scene", "-k", SLOW]
    run = subprocess.run(
        pinned.under_pyodide("pytest", *options, *chosen, **folders), capture_output=True, text=True
    )
    assert run.returncode == 0, run.stdout[-6_000:] + run.stderr[-2_000:]
    assert int(re.search(r"(\d+) passed", run.stdout)[1]) >= 890
