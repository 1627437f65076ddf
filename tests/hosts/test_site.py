"""What `make site` has written."""

import re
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


def test_every_release_has_its_notice():
    notices = (SITE / "licences.txt").read_text().lower().replace("_", "-")
    titles = [*(f"{name} {version}" for name, version in PINS.items()), "the python in it", "source sans"]
    assert [title for title in titles if f"{title}\n===" not in notices] == []


def test_offline_use_covers_every_file():
    listed = (SITE / "offline.js").read_text()
    files = [path.relative_to(SITE).as_posix() for path in SITE.glob("assets/**/*") if path.is_file()]
    assert len(files) > 50
    assert [name for name in files if f'"{name}"' not in listed] == []
