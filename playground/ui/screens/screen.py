"""The frame under construction, and the parts of it that every page has."""

import time
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from playground.figures.builder import Figure, FigureBuilder, binary
from playground.figures.canvas import canvas_figure
from playground.figures.theme import DARK, LIGHT, RenderOptions
from playground.scene import tools
from playground.scene.facts import Facts
from playground.scene.link import write_link
from playground.scene.outcome import fit_inputs
from playground.scene.scene import LARGEST_C
from playground.scene.studies import Study
from playground.svm.linear import LinearModel
from playground.svm.model import hinge
from playground.ui import share, snapshot
from playground.ui.desk import Desk, Receipt
from playground.ui.frame import Frame
from playground.ui.memo import Job
from playground.ui.render import render
from playground.ui.sentence import describe

T = TypeVar("T")
SECONDS_PER_SLICE = 0.12
MAX_POINTS_FITTED_TWICE = 20_000


class Screen:
    def __init__(self, desk: Desk, page: str, receipt: Receipt, facts: Facts) -> None:
        self.desk, self.page, self.receipt = desk, page, receipt
        self.facts, self.scene = facts, (scene := facts.scene)
        self.message = message = receipt.message
        self.frame = Frame(message.have)
        self.fit_key = fit_inputs(scene, facts.kernel)
        size = min(max(message.height / 420, 1), 2.2) if scene.present and message.width > 500 else 1
        self.options = RenderOptions(size, message.width, message.height, moving=message.live)
        self.sides_due = message.sides or not message.live
        # Edits are answered first. Long work waits for the message that the browser then sends for it.
        self._slice_ends = time.monotonic() + SECONDS_PER_SLICE * (
            message.request > 0 and not (receipt.edits or message.live)
        )
        self._working = False
        self._settings = snapshot.settings_part(desk.scene)

    def slot(self, name: str, template: str = "", **names: Any) -> None:
        """Fill a place on the page from a template, or empty it."""
        common = {"scene": self.scene, "facts": self.facts, "fit": self.facts.fit, "page": self.page}
        self.frame.put(f"slot:{name}", render(template, **common | names) if template else "")

    def steady_slot(self, name: str, **names: object) -> None:
        """A slot with its own template that shows settings and `names`, but never the points."""
        common = {"scene": self.scene, "kernel": self.facts.kernel, "page": self.page}
        key = self._settings, self.page, self.facts.kernel, names
        self.frame.put_lazily(f"slot:{name}", key, lambda: render(name, **common | names))

    def controls(self, *controls: str) -> None:
        gamma_power = self.scene.gamma_power if "shape" in controls else 0
        self.steady_slot("controls", controls=controls, gamma_power=gamma_power)

    def figure(self, name: str, key: Hashable, build: Callable[[], Figure]) -> None:
        self.frame.put_lazily(f"figure:{name}", key, build)

    def study(self, name: str, key: Hashable, start: Callable[[], Study[T]]) -> Job[T]:
        job = self.desk.memo.recall(name, key, lambda: Job(start()))
        job.work_until(self._slice_ends)
        self._working |= job.is_running
        return job

    def finish(self, page_path: str) -> bytes:
        scene, desk, frame, linear = self.scene, self.desk, self.frame, self.facts.outcome.linear
        builder = FigureBuilder(self.options)
        frame.put("canvas", canvas_figure(builder, self.facts, with_points=False))
        frame.put_lazily("palettes", 0, lambda: {"light": LIGHT, "dark": DARK})
        frame.put("settings", self._settings)
        if self.sides_due:
            sentence = describe(self.facts, self._limit(), self.page)
            self.slot("caption", "caption", notes=builder.notes, sentence=sentence)
            self.steady_slot("toolbar", can_undo=bool(desk.history.past), can_redo=bool(desk.history.future))
            self.slot("notice", desk.notice and "notice", notice=desk.notice)
        if not (self.message.live and self.receipt.points_foreseen and frame.holds("points")):
            frame.put_lazily("points", scene.points.key, lambda: snapshot.points_part(scene.points))
        if not self.message.live:
            frame.put_lazily("details", self.scores_key, self._details)
            frame.put("link", None if scene.private else write_link(desk.scene))
            self._dialog(page_path)
        model = self.facts.fit or self.facts.region
        desk.frames += 1
        frame.head |= {
            "desk": desk.name,
            "epoch": desk.epoch,
            "page": self.page,
            "serial": desk.frames,
            "request": self.message.request,
            "acknowledged": desk.acknowledged,
            "wants": desk.wants,
            "keepAddress": desk.link_failed,
            "working": self._working,
            "live": self.message.live,
            "seconds": time.monotonic() - self.receipt.arrived,
            "shape": [self.message.width, self.message.height],
            "present": scene.present,
            "view": scene.view,
            "snap": scene.snap,
            "places": scene.view.snap_places,
            "handles": tools.handles(scene),
            "cursor": scene.effective_C,
            "fit": {
                "n": self.facts.n,
                "w": linear and linear.w,
                "b": model and model.b,
                "C": scene.effective_C,
            },
            "download": share.download(self.receipt.download, desk.scene, self.facts),
        }
        return frame.encode()

    @property
    def scores_key(self) -> Hashable:
        """All that the scores on show depend on."""
        return self.fit_key if "fit" in self.scene.show else (self.scene.points.key, self.scene.own_line)

    def _limit(self) -> LinearModel | None:
        """The fit at the largest C. It tells whether C still matters, and whether any line will do."""
        key, memo = (self.scene.points.key, self.scene.standardise), self.desk.memo
        if self.facts.kernel != "linear" or self.facts.n > MAX_POINTS_FITTED_TWICE:
            return None
        if self.message.live and not memo.knows("limit", key):
            return None
        return memo.recall("limit", key, lambda: self.facts.at(C=LARGEST_C).outcome.linear)

    def _details(self) -> dict[str, Any]:
        """What a hover says of each point, by name."""
        facts, margins, columns = self.facts, self.facts.margins, {}
        if margins is not None:
            columns = {"score f(x)": margins * facts.y, "margin y·f(x)": margins, "ξ": hinge(margins)}
        elif facts.region:
            columns = {"score f(x)": facts.region.scores}
        if (model := facts.fit or facts.region) and "fit" in self.scene.show:
            columns["α"] = model.alpha
        return {name: binary(values, "f4") for name, values in columns.items()}

    def _dialog(self, page_path: str) -> None:
        dialog = self.desk.dialog
        if dialog == "share":
            address = self.desk.address or self.message.address
            key = (self.scene.points.key, repr(self.desk.scene), address, page_path)
            shared = self.desk.memo.recall(
                "share", key, lambda: share.share(self.desk.scene, address, page_path)
            )
            self.slot("dialog", "share", share=shared)
        else:
            self.slot("dialog", dialog)
