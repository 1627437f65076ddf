"""From what a caller hands to `explore`, to the scene and the page that show it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple
from urllib.parse import urlencode, urlsplit

import numpy as np

from playground.engine.pages import PAGES
from playground.engine.workspace import LINK_READERS
from playground.results.of_model import ONLY_SUPPORT, analysis_of, names_in, own_model
from playground.scene.link import link_fields
from playground.scene.points import PointSet
from playground.scene.scene import Scene
from playground.svm.inputs import check_C, check_points, columns_of, fractions_in
from playground.svm.kernels import OneClassModel
from playground.svm.kernels.limits import GAMMA_WORDS, check_gamma
from playground.svm.labels import SIGNS, Labels, signs_among
from playground.svm.problem import PARAMETERS, LabelledPoints
from playground.svm.svc import is_svc
from playground.text import exact

KERNEL_OF = {"features": "lifted", "nu": "one-class", "degree": "poly", "coef0": "poly", "gamma": "rbf"}
"""Where none is named, a setting that a line does not have picks the kernel."""


class Names(NamedTuple):
    """What the caller calls the columns, and the classes −1 and +1."""

    columns: tuple[object, ...] = ()
    classes: Labels = SIGNS


@dataclass(frozen=True)
class Opening:
    scene: Scene
    page: str
    names: Names | None = None
    """None for a link, which has only text for them."""
    notice: str = ""


def opening_of(X: Any, y: Any, settings: Mapping[str, Any]) -> Opening:
    is_text, is_model = isinstance(X, str), hasattr(X, "decision_function")
    if y is not None and (is_text or is_model):
        raise ValueError("y goes with points X. A model, a data set or a link has its own labels.")
    if "data" in settings or "standardize" in settings:
        raise ValueError("Give the points as explore(X, y), and scale them with standardise=True.")
    implied = next((kernel for name, kernel in KERNEL_OF.items() if name in settings), "")
    if implied and not is_model and not (is_text and "kernel" in X):
        settings = {"kernel": implied, **settings}
    scale = settings.get("gamma") if str(settings.get("gamma")) in GAMMA_WORDS else None
    texts = _as_texts({name: value for name, value in settings.items() if not (scale and name == "gamma")})
    if is_text:
        opening = of_link(X if {*"=/."} & {*X} else urlencode({"dataset": X}), texts)
    else:
        opening = of_model(X, texts) if is_model else _of_points(X, y, texts)
    if not scale:
        return opening
    gamma = exact(check_gamma(scale, opening.scene.problem))
    return replace(opening, scene=opening.scene.with_settings({"gamma": gamma}))


def of_link(link: str, texts: Mapping[str, str]) -> Opening:
    """A whole link, or only its query."""
    address = urlsplit(link.strip() if "?" in link or "=" not in link else f"?{link.strip()}")
    fields = link_fields(address.query) | dict(texts)
    folder = address.path.removesuffix("index.html").rstrip("/").rpartition("/")[2]
    if not address.query and ("." in folder or not address.netloc):
        raise ValueError(f"{link[:40]!r} is no link, such as '?dataset=moons'. For a file, use read_points.")
    if "kept" in fields:
        raise ValueError("This link names a scene kept in one browser. Press Share there for a whole link.")
    page = next((name for name, page in PAGES.items() if page.path and page.path == folder), "")
    page = page or "lessons" * bool(fields.get("lesson"))
    scene = LINK_READERS[PAGES[page or "play"].workspace](urlencode(fields))
    # A link to the first page shows a straight line, whatever kernel it holds for the others.
    is_whole = bool(address.netloc) and "kernel" not in texts
    return Opening(scene, page or ("play" if is_whole else _page_for(scene)))


def of_model(given: Any, texts: Mapping[str, str]) -> Opening:
    model = own_model(given)
    if model.problem.kernel not in PARAMETERS:
        raise ValueError(f"The playground has no {model.problem.kernel} kernel. plot(model) can draw it.")
    if is_svc(given) and not isinstance(model, OneClassModel):
        # An SVC does not keep its sample weights, but they show: a violator's α is not at its bound.
        shares = model.alpha / given.C / (1 if model.weights is None else model.weights)
        if not np.allclose(shares[(model.slack > 0.01) | (shares > 1)], 1):
            raise ValueError("This SVC had sample weights, or stopped early. plot(model) can draw it.")
    scene, points = analysis_of(model, private=True).scene, model.problem.points
    # A line leaves the choice of kernel open. Reading the settings back holds them to the page's limits.
    scene = replace(scene, kernel="").with_default_gamma() if scene.kernel == "linear" else scene
    scene = _with_settings(scene.with_settings(scene.settings()), texts)
    notice = f"{ONLY_SUPPORT} For all of them, use explore(X, y)." * is_svc(given)
    return Opening(scene, _page_for(scene), Names(points.columns, points.classes), notice)


def with_points(scene: Scene, X: Any, y: Any, names: Names) -> tuple[Scene, Names]:
    """Labels that are among the classes keep their meaning, so one class will do."""
    checked, (classes, signs) = check_points(X), signs_among(y, names.classes)
    if len(signs) != len(checked):
        raise ValueError(f"X has {len(checked):,} rows, but y has {len(signs):,} labels.")
    named = names_in(LabelledPoints(checked, signs, columns_of(X), classes))
    if classes is not names.classes:
        named = {"plus": "", "minus": ""} | named
    points = PointSet(checked, signs)
    scene = scene.with_points(points) if len(points) == len(scene.points) else scene.with_other_points(points)
    scene = replace(scene, private=True, **named)
    return scene.with_typed(fractions_in(X)), Names(columns_of(X) or names.columns, classes)


def _of_points(X: Any, y: Any, texts: Mapping[str, str]) -> Opening:
    """A data frame may hold its labels: in the column that y names, or else in the last of three."""
    columns = columns_of(X)
    y = columns[2] if y is None and len(columns) == 3 else y
    if columns and y is not None and np.ndim(y) == 0:
        if y not in columns:
            raise ValueError(f"There is no column {y!r}. The columns are {list(columns)}.")
        X, y = X[[name for name in columns if name != y]], X[y]
    if len(columns_of(X)) > 2:
        raise ValueError(
            f"Choose two of the columns {list(columns_of(X))}, as in explore(frame[[a, b]], labels)."
        )
    scene, names = with_points(Scene(), X, np.ones(len(check_points(X)), int) if y is None else y, Names())
    scene = _with_settings(scene.with_default_gamma().framed(), texts)
    return Opening(scene, _page_for(scene), names)


def _with_settings(scene: Scene, texts: Mapping[str, str]) -> Scene:
    if used := [name for name in ("dataset", "n", "noise", "seed", "lesson", "step") if name in texts]:
        raise ValueError(f"{used[0]} does not go with points of your own.")
    changed = scene.with_settings(texts)
    changed = changed if changed.standardise == scene.standardise else changed.in_new_units(scene)
    return changed.with_settings(texts)


def _as_texts(settings: Mapping[str, Any]) -> dict[str, str]:
    texts = {name: _as_text(value) for name, value in settings.items() if name != "C"}
    if "C" not in settings:
        return texts
    C = check_C(settings["C"])
    return ({"margin": "soft", "C": exact(C)} if C else {"margin": "hard"}) | texts


def _as_text(value: Any) -> str:
    if isinstance(value, bool | np.bool_):
        return "on" if value else "off"
    return ",".join(map(str, value)) if isinstance(value, list | tuple | set | np.ndarray) else str(value)


def _page_for(scene: Scene) -> str:
    return "play" if scene.kernel in ("", "linear") else "kernels"
