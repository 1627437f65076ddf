import subprocess
import sys
from pathlib import Path

import pytest

import playground

ROOT = Path(__file__).parents[1]
# A browser has none of these. None in sys.modules makes an import fail.
WITH_NUMPY_ALONE = """
import sys
sys.modules.update(dict.fromkeys(["scipy", "sklearn", "plotly", "streamlit", "starlette"]))
from tests.visitor import Visitor
for page in ("play", "choose_c", "data"):
    assert Visitor("dataset=iris", page).head["fit"]["w"]
for link in ("panel=tune", "panel=lift", "kernel=poly&C=1e6", "kernel=poly&margin=hard", "kernel=one-class"):
    visitor = Visitor(f"dataset=rings&n=40&{link}", "kernels")
    assert visitor.head["fit"]["b"] is not None
    assert visitor.send({"op": "download", "value": "png"}).head["download"]["figure"]
"""


@pytest.mark.parametrize(
    ("module", "heavy"),
    [
        ("playground; playground.fit", {"streamlit", "sklearn", "pandas", "plotly"}),
        ("playground.hosts.streamlit.page", {"sklearn", "scipy", "pandas"}),
        ("playground.hosts.streamlit.app, playground.hosts.streamlit.server", {"numpy"}),
    ],
)
def test_heavy_libraries_stay_off_the_path_to_the_first_picture(module, heavy):
    loaded = subprocess.check_output(
        [sys.executable, "-c", f"import sys, {module}; print(*sys.modules)"], text=True
    )
    assert not heavy & set(loaded.split())


def test_the_engine_runs_without_scipy_scikit_learn_plotly_or_a_server():
    assert subprocess.run([sys.executable, "-c", WITH_NUMPY_ALONE], cwd=ROOT).returncode == 0


def test_type_checkers_see_what_each_public_name_really_is():
    program = "\n".join(
        ["import playground", *(f"reveal_type(playground.{name})" for name in playground.__all__)]
    )
    command = [sys.executable, "-m", "mypy", "--config-file=", "--follow-imports=silent", "-c", program]
    *revealed, verdict = subprocess.check_output(command, cwd=ROOT, text=True).splitlines()
    assert verdict.startswith("Success")
    assert [line.partition("Revealed type is ")[2][:6] for line in revealed] == ['"def ('] * len(
        playground.__all__
    )
    assert [getattr(playground, name).__name__ for name in playground.__all__] == playground.__all__
