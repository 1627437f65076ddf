"""A Python script that reproduces a scene, with scikit-learn wherever that gets the right answer quickly."""

import re
from pathlib import Path

import jinja2
import numpy as np

from playground.results.analysis import Analysis
from playground.svm.expressions import FUNCTIONS
from playground.templating import environment

# SVC keeps seven digits of a kernel value. Its time grows with Σα·K, and with the square of the points.
MAX_SUM_FOR_SVC, MAX_POINTS_FOR_SVC = 2_000, 10_000
RBF_SIZE = 0.02
"""RBF values are at most 1, and most are far less."""
_SOURCE = Path(__file__).with_name("script.py.jinja").read_text(encoding="utf-8")
_JINJA = environment(autoescape=False, loader=jinja2.DictLoader({"script": _SOURCE}))


def sklearn_script(analysis: Analysis) -> str:
    scene, alpha = analysis.scene, analysis.result.alpha
    is_hard = scene.problem.C is None
    problem, test = scene.problem, scene.test_points
    if problem.features:  # scikit-learn refuses a point at which a feature has no value
        test = test.among(
            np.flatnonzero(np.isfinite(problem.features(problem.as_solved(test.X))).all(axis=1))
        )
    lightest = 1 if problem.weights is None else problem.weights[problem.weights > 0].min(initial=1)
    C = float(f"{10 * alpha.max() / lightest:.0e}") if is_hard and alpha is not None else scene.C
    return _JINJA.get_template("script").render(
        scene=scene,
        rows=zip(*analysis.X.T.tolist(), analysis.y.tolist(), strict=True),
        features=ascii([scene.x, scene.y]),
        classes=ascii({1: scene.plus or "+1", -1: scene.minus or "-1"}),
        tests=list(zip(*test.X.T.tolist(), test.y.tolist(), strict=True)),
        unscored=len(scene.test_points) - len(test),
        is_weighted=problem.weights is not None,
        has_weightless=problem.weights is not None and not problem.weights.all(),
        by_class=problem.class_weights,
        formulas=[
            re.sub(rf"\b(?={'|'.join(FUNCTIONS)}|pi)", "np.", one.python) for one in scene.features.each
        ],
        landmark=(problem.features and problem.features.landmark) or (0, 0),
        C=C,
        is_hard=is_hard,
        has_fit=alpha is not None,
        suits_svc=_suits_svc(analysis, C * analysis.n if alpha is None else float(alpha.sum())),
    )


def _suits_svc(analysis: Analysis, total_alpha: float) -> bool:
    scene, X = analysis.scene, analysis.features
    X = scene.problem.features(X) if scene.problem.features else X
    # Without a fit to go by, an RBF may need thousands of features, and then SVC is the quicker.
    if not analysis.n or (scene.kernel == "rbf" and analysis.result.alpha is None):
        return True
    with np.errstate(over="ignore"):
        largest = {
            "linear": np.square(X - X.mean(axis=0)).sum(axis=1).max(),
            "lifted": np.square(X).sum(axis=1).max(),
            "poly": (scene.gamma * np.square(X).sum(axis=1).max() + scene.coef0) ** scene.degree,
        }.get(scene.kernel, RBF_SIZE)
        return bool(total_alpha * largest <= MAX_SUM_FOR_SVC) and analysis.n <= MAX_POINTS_FOR_SVC
