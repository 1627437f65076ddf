"""What `make site` has written."""

import re
import subprocess
import sys
from pathlib import Path

from packaging.requirements import Requirement

from playground.hosts.site.builder import pinned
from tests.browser.static_host import SITE

PINS = dict(
    re.findall(r"^(\S+)==(\S+) --hash=sha256:\w{64}$", (pinned.HERE / "wheels.txt").read_text(), re.M)
)


def test_the_pins_are_releases_that_the_app_allows():
    wanted = map(Requirement, Path(pinned.CHECKOUT, "requirements.txt").read_text().split())
    left_out = [
        need.name for need in wanted if need.name not in PINS or PINS[need.name] not in need.specifier
    ]
    assert left_out == ["streamlit", "scikit-learn", "scipy", "psutil"]


def test_a_folder_of_other_files_is_left_alone(tmp_path):
    (tmp_path / "assets").mkdir()
    run = subprocess.run(
        [sys.executable, "-m", "playground.hosts.site.builder", tmp_path], capture_output=True, text=True
    )
    assert "holds other files" in run.stderr
    assert list(tmp_path.iterdir()) == [tmp_path / "assets"]


def test_every_release_has_its_notice():
    notices = (SITE / "licences.txt").read_text().lower().replace("_", "-")
    titles = [*(f"{name} {version}" for name, version in PINS.items()), "the python in it", "source sans"]
    assert [title for title in titles if f"{title}\n===" not in notices] == []


def test_offline_use_covers_every_file():
    listed = (SITE / "offline.js").read_text()
    files = [path.relative_to(SITE).as_posix() for path in SITE.glob("assets/**/*") if path.is_file()]
    assert len(files) > 50
    assert [name for name in files if f'"{name}"' not in listed] == []
