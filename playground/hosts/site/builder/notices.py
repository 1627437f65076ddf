"""The licence notices of all that the site holds of other people's work."""

import json
from importlib.metadata import distributions
from pathlib import Path

HERE = Path(__file__).parent


def notices(wheels: Path, pyodide: Path, font: Path) -> str:
    version = json.loads((pyodide / "package.json").read_bytes())["version"]
    parts = {
        f"Pyodide {version}, and the Python in it": [
            HERE / "licences/pyodide.txt",
            HERE / "licences/python.txt",
        ],
        "Source Sans": [font / "LICENSE.md"],
        "Noto Sans Math": [HERE.parents[2] / "web/fonts/LICENSE.txt"],
    }
    for wheel in sorted(distributions(path=[str(wheels)]), key=lambda wheel: wheel.name.lower()):
        own = [
            file for file in wheel.files or () if "LICEN" in str(file).upper() and "dist-info" in str(file)
        ]
        # A wheel that comes without its licence has a copy here.
        parts[f"{wheel.name} {wheel.version}"] = [wheels / file for file in own] or [
            HERE / f"licences/{wheel.name}.txt"
        ]
    return "\ufeff" + "\n\n".join(  # the mark says UTF-8 on hosts that do not
        "\n\n".join([f"{title}\n{'=' * 79}", *(path.read_text(encoding="utf-8") for path in paths)])
        for title, paths in parts.items()
    )
