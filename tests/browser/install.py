"""Gets browsers to test with: Chromium or, with --all, Firefox and WebKit too (Debian and its kin).

Only --all may use sudo. Without it, a user who is not root gets Playwright's own Chromium.
"""

import os
import shutil
import subprocess
import sys

from tests.browser.driving import browser_on_path
from tests.browser.other_browsers import GECKODRIVER_HOME, geckodriver

PROGRAMS = {"firefox-esr": "firefox-esr", "WebKitWebDriver": "webkit2gtk-driver", "Xvfb": "xvfb"}


def install_packages(packages, may_sudo):
    if not packages or not shutil.which("apt-get") or (os.geteuid() and not may_sudo):
        return
    apt = [*["sudo"] * bool(os.geteuid()), "env", "DEBIAN_FRONTEND=noninteractive", "apt-get"]
    subprocess.run([*apt, "update", "-qq"], check=False)
    subprocess.run([*apt, "install", "-qqy", "--no-install-recommends", *packages], check=False)


def main(everything):
    others = [package for program, package in PROGRAMS.items() if everything and not shutil.which(program)]
    install_packages([*["chromium"] * (not browser_on_path()), *others], may_sudo=everything)
    if not browser_on_path():
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)
    if everything and not geckodriver():
        if not shutil.which("micromamba"):
            sys.exit("Debian has no geckodriver. Put it, or micromamba to fetch it, on PATH.")
        create = ["micromamba", "create", "-qy", "-p", GECKODRIVER_HOME, "-c", "conda-forge", "geckodriver"]
        subprocess.run(create, check=True)


if __name__ == "__main__":
    main(everything="--all" in sys.argv)
