"""What `explore` gives: the playground as a widget, with its scene as Python values."""

import threading
from copy import deepcopy
from dataclasses import replace
from typing import Any

import anywidget
import numpy as np

from playground.arrays import Floats
from playground.engine.pages import PAGES
from playground.engine.share import app_address
from playground.engine.workspace import OWN
from playground.hosts import browser_code
from playground.hosts.notebook.opening import Names, Opening, of_link, of_model, with_points
from playground.hosts.notebook.views import Views
from playground.results.analysis import Analysis
from playground.results.of_model import AnyModel
from playground.results.solve import solving
from playground.scene.link import write_link
from playground.scene.scene import Scene, new_origin
from playground.scene.settings import SETTINGS
from playground.steps import finish
from playground.svm.inputs import check_points
from playground.svm.labels import SIGNS, Labels, labelled, read_labels
from playground.svm.problem import LabelledPoints

FILES = browser_code.read("hosts/notebook/web")
LOCAL_APP = "http://127.0.0.1:8501"


class Explorer(anywidget.AnyWidget):
    """`X`, `y`, `model` and `link` follow the user's clicks, and setting one redraws."""

    _esm = (
        f'const RELEASE = "{browser_code.digest(FILES)}";\n{FILES["hosts/notebook/web/loader.js"].decode()}'
    )

    def __init__(self, opening: Opening) -> None:
        super().__init__()
        self.address = LOCAL_APP
        """The app that `link` and Share point to."""
        # JupyterLab has messages answered on a thread of their own, while a cell runs.
        self._lock = threading.RLock()
        self._views = Views(opening.scene, opening.page)
        self._views.notice = opening.notice
        self._columns: dict[tuple[str, str], tuple[object, ...]] = {}
        self._classes: dict[tuple[str, str], Labels] = {}
        """By what the scene calls them, so that they last through Undo, Clear and links."""
        self._remember(opening)
        self._half: dict[str, Any] = {}
        """An X or a y of a new length, which waits for the other."""
        self._announced = opening.page, opening.scene
        self._fitted: tuple[object, AnyModel | None] = None, None
        self.on_msg(self._hear)

    @property
    def X(self) -> Floats:
        with self._lock:
            return check_points(self._half["X"]) if "X" in self._half else self._views.scene.points.X

    @X.setter
    def X(self, X: Any) -> None:
        with self._lock:
            self._set_points({"X": X}, len(check_points(X)) == len(self.y))

    @property
    def y(self) -> Labels:
        """In the labels that were given."""
        with self._lock:
            own = labelled(self._own_names.classes, self._views.scene.points.y)
            labels = np.array(self._half.get("y", own))
        labels.flags.writeable = False
        return labels

    @y.setter
    def y(self, y: Any) -> None:
        with self._lock:
            self._set_points({"y": y}, len(read_labels(y)[1]) == len(self.X))

    @property
    def model(self) -> AnyModel | None:
        """The fit that the page shows. None where it has none, as for a hard margin that no line meets."""
        with self._lock:
            scene, names = PAGES[self._views.page].shown(self._views.scene), self._own_names
        if self._fitted[0] != (key := (scene.problem, repr(names))):
            problem = replace(
                scene.problem,
                points=LabelledPoints(
                    scene.points.X, scene.points.y, *names, scene.problem.points.sample_weight
                ),
            )
            analysis: Any = Analysis(scene, finish(solving(problem)))
            self._fitted = key, analysis.fit or analysis.region
        return self._fitted[1]

    @model.setter
    def model(self, model: object) -> None:
        self._open(of_model(model, {}))

    @property
    def link(self) -> str | None:
        """None if the scene is too large for a link."""
        with self._lock:
            query = write_link(self._views.scene)
            if (root := app_address(self.address, tuple(page.path for page in PAGES.values()))) is None:
                raise ValueError(f"The address {self.address!r} is no web address, such as my-svm.example.")
            return query and f"{root}/{PAGES[self._views.page].path}?{query}"

    @link.setter
    def link(self, link: str) -> None:
        if not isinstance(link, str):
            raise ValueError(f"A link is text, such as '?dataset=moons', not {type(link).__name__}.")
        self._open(of_link(link, {}))

    def __setattr__(self, name: str, value: Any) -> None:
        if name in SETTINGS and name != "y":
            raise AttributeError(
                f"{name} is set on the page, or with the model or the link: lab.model = fit(X, y, C=10)."
            )
        super().__setattr__(name, value)

    def __repr__(self) -> str:
        return f"Explorer({len(self._views.scene.points):,} points, on {PAGES[self._views.page].title})"

    @property
    def _own_names(self) -> Names:
        scene = self._views.scene
        return Names(
            self._columns.get((scene.x, scene.y), ()), self._classes.get((scene.plus, scene.minus), SIGNS)
        )

    def _remember(self, opening: Opening) -> None:
        if opening.names:
            scene = opening.scene
            self._columns[scene.x, scene.y], self._classes[scene.plus, scene.minus] = opening.names

    def _set_points(self, new: dict[str, Any], is_whole: bool) -> None:
        given = {"X": self._views.scene.points.X, "y": self.y} | self._half | new
        if not is_whole:
            self._half |= deepcopy(new)
            counts = f"X has {len(self.X):,} rows and y has {len(self.y):,}"
            self._views.notice = f"{counts}. Set {'y' if 'X' in new else 'X'} too."
            self._announce()
            return
        before, page = self._views.scene, self._views.page
        if PAGES[page].workspace != OWN:  # a lesson keeps its own points
            before, page = Scene(), "play"
        scene, names = with_points(
            replace(before, origin=new_origin()), given["X"], given["y"], self._own_names
        )
        self._open(Opening(scene if _suits_its_view(scene) else scene.in_new_units(before), page, names))

    def _open(self, opening: Opening) -> None:
        with self._lock:
            self._remember(opening)
            self._half = {}
            self._views.show(opening.scene, opening.page)
            self._views.notice = opening.notice
            self._announce()

    def _announce(self, source: str = "") -> None:
        """Each view that is still there, but for the `source`, then asks for a frame."""
        self._announced = self._views.page, self._views.scene
        self.send({"changed_by": source})

    def _hear(self, _: object, sent: dict[str, Any], __: object) -> None:
        with self._lock:
            if sent.get("wants_code"):
                buffers = [browser_code.packed_plotly(), *FILES.values()]
                self.send({"view": sent["view"], "files": list(FILES)}, buffers)
            elif sent.get("is_closed"):
                self._views.close(sent["view"])
            else:
                self._answer(sent["view"], sent.get("page"), sent.get("message"))

    def _answer(self, view: str, page: str | None, message: dict[str, Any] | None) -> None:
        before = self._views.scene
        self.send(
            {"view": view}, [self._views.answer(view, page, message and message | {"address": self.address})]
        )
        if self._views.scene.points is not before.points:
            self._half, self._views.notice = {}, ""
        is_moving = message and message.get("live")
        if not is_moving and self._announced != (self._views.page, self._views.scene):
            self._announce(view)


def _suits_its_view(scene: Scene) -> bool:
    """Then it stays, so that a point which a program moves is seen to move."""
    return bool(
        scene.view.contains(scene.points.X).all() and (scene.framed().view.reach > scene.view.reach / 3).all()
    )
