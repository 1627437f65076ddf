"""Gets a browser to test with: one on PATH, else the system's package, else Playwright's."""

import os
import shutil
import subprocess
import sys

from tests.browser.driving import browser_on_path

if not browser_on_path() and shutil.which("apt-get"):
    as_root = ["sudo", "-n"] if os.geteuid() and shutil.which("sudo") else []
    for arguments in (["update", "-qq"], ["install", "-qqy", "chromium"]):
        subprocess.run(
            [*as_root, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", *arguments], check=False
        )
if not browser_on_path():
    subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)
