"""What leaves the app: the link, its QR code, and downloads."""

from dataclasses import dataclass, replace
from typing import Any

from playground.export.figure import in_light, slide
from playground.export.script import sklearn_script
from playground.export.table import points_csv
from playground.results.analysis import Analysis
from playground.scene.file import write_file
from playground.scene.link import write_link
from playground.scene.scene import Scene

THIS_COMPUTER = ("//127.0.0.1", "//localhost", "//[::1]")


@dataclass(frozen=True)
class Share:
    address: str
    link: str = ""
    qr_code: str = ""

    @property
    def is_local(self) -> bool:
        return any(host in self.address for host in THIS_COMPUTER)


def share(scene: Scene, address: str, page_path: str) -> Share:
    import segno

    query = write_link(scene)
    if query is None:
        return Share(address)
    link = f"{address.partition('?')[0].rstrip('/')}/{page_path}?{query}"
    try:
        code = segno.make_qr(link, error="l")
    except ValueError:  # a typed address can be too long for any code
        return Share(address, link)
    return Share(address, link, code.svg_data_uri(omitsize=True, light="#fff", border=4))


def download(kind: str, scene: Scene, analysis: Analysis) -> dict[str, Any] | None:
    """A file for the browser to save: its text, or a figure to turn into an image."""
    match kind:
        case "svg" | "png":
            return {"name": f"svm-figure.{kind}", "format": kind, "figure": in_light(slide(analysis))}
        case "csv":
            return {"name": "svm-points.csv", "text": points_csv(scene, analysis.result)}
        case "script":
            return {"name": "svm_scene.py", "text": sklearn_script(analysis)}
        case "scene":
            return {"name": "svm-scene.json", "text": write_file(replace(scene, present=False))}
    return None
