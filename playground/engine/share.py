"""What leaves the app: the link, its QR code, and downloads."""

import re
import zlib
from dataclasses import dataclass, replace
from typing import Any

from playground.engine.frame_builder import FrameBuilder
from playground.export.figure import chart, in_light, slide
from playground.export.handout import handout, usual_question
from playground.export.script import sklearn_script
from playground.export.table import points_csv, unseen_csv
from playground.lessons import answers, practice, sheet
from playground.results.analysis import Analysis
from playground.scene.file import write_file

THIS_COMPUTER = ("127.0.0.1", "localhost", "[::1]")
_ADDRESS = re.compile(r"(?i)(https?://)?([^\W_][\w.-]*|\[[\da-f:.]+\])(:\d+)?(/[^\s?#<>\"]*)?(?:[?#].*)?")
# A numbered address, a name without a dot, or one on the local network. These seldom have a certificate.
_NEARBY = re.compile(r"[\d.]+|\[.*|[^.]*|.*\.local")


@dataclass(frozen=True)
class Share:
    address: str
    is_valid: bool = True
    link: str = ""
    qr_code: str = ""

    @property
    def is_local(self) -> bool:
        return any(f"//{host}" in self.address for host in THIS_COMPUTER)


def share(query: str | None, typed: str, page_path: str, page_paths: tuple[str, ...]) -> Share:
    import segno

    if query is None or (address := app_address(typed, page_paths)) is None:
        return Share(typed, is_valid=query is None)
    link = f"{address}/{page_path}?{query}"
    try:
        code = segno.make_qr(link, error="l")
    except ValueError:  # a typed address can be too long for any code
        return Share(address, link=link)
    return Share(address, link=link, qr_code=code.svg_data_uri(omitsize=True, light="#fff", border=4))


def app_address(typed: str, page_paths: tuple[str, ...]) -> str | None:
    """The app's root, from any address of one of its pages, with or without the scheme."""
    if not (found := _ADDRESS.fullmatch(typed)):
        return None
    scheme, host, port, path = found.groups("")
    folder, _, last = (path := path.rstrip("/")).rpartition("/")
    scheme = scheme.lower() or (
        "http://" if port not in ("", ":443") or _NEARBY.fullmatch(host) else "https://"
    )
    return scheme + host + port + (folder if last in page_paths else path)


def download(kind: str, builder: FrameBuilder) -> dict[str, Any] | None:
    """A file for the browser to save: its text, or a figure to turn into an image."""
    scene, analysis, name = builder.workspace.scene, builder.analysis, builder.display.figure_to_save
    exercises, solved = builder.workspace.draft.exercises, builder.display.with_solutions
    match kind:
        case "svg" | "png" if side := builder.figures.get(name):
            figure = (
                side.build()
                if side.is_finished
                else chart(side.build(), side.title, scene.effective_C if side.marks_C else None)
            )
            return {"name": f"svm-{name}.{kind}", "format": kind, "figure": in_light(figure), "of": name}
        case "svg" | "png":
            return {"name": f"svm-figure.{kind}", "format": kind, "figure": in_light(slide(analysis))}
        case "csv":
            return {"name": "svm-points.csv", "text": points_csv(scene, analysis.result)}
        case "test_csv":
            return {"name": "svm-test-points.csv", "text": unseen_csv(scene, analysis.result)}
        case "script":
            return {"name": "svm_scene.py", "text": sklearn_script(analysis)}
        case "handout" if analysis.fit or analysis.witness:
            return {
                "name": "svm-handout.tex",
                "text": handout([usual_question(analysis)], solved),
            }
        case "sheet" if exercises:
            return {"name": "svm-sheet.json", "text": sheet.write_file(exercises)}
        case "sheet_handout" if exercises:
            return {"name": "svm-sheet.tex", "text": handout(list(map(answers.question, exercises)), solved)}
        case "variants" if (form := builder.workspace.draft.form)["level"] in ("1", "2", "3"):
            scenes = practice.variants(int(form["level"]), zlib.crc32(form["seed"].strip().encode()))
            return {
                "name": "svm-variants.tex",
                "text": handout([usual_question(Analysis(one)) for one in scenes], solved),
            }
        case "scene":
            return {"name": "svm-scene.json", "text": write_file(replace(scene, present=False))}
    return None
