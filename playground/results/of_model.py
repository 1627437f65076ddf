"""A model from the Python API as the page would have it: a scene, and its result."""

from typing import Any

import numpy as np

from playground.results.analysis import Analysis
from playground.results.curve import CurveResult
from playground.results.line import LineResult
from playground.results.region import RegionResult
from playground.scene.points import PointSet
from playground.scene.scene import Scene
from playground.scene.values import printable
from playground.svm.expressions import PARABOLOID
from playground.svm.kernels import KernelModel, OneClassModel
from playground.svm.labels import as_numbers
from playground.svm.linear import LinearModel
from playground.svm.problem import PARAMETERS, LabelledPoints
from playground.svm.svc import TrainingSet, from_svc, is_svc

AnyModel = LinearModel | KernelModel | OneClassModel
ONLY_SUPPORT = "An SVC keeps only its support vectors, so the other points are missing."
_REMEDIES = {
    "NoneType": "A playground's model is None while it has no fit.",
    "Pipeline": "For a scaler and an SVC, use fit_kernel(X, y, standardise=True).",
    "GridSearchCV": "Pass its best_estimator_.",
}


def own_model(model: object, data: TrainingSet | None = None) -> AnyModel:
    if is_svc(model):
        return from_svc(model, data)
    if not isinstance(model, AnyModel):
        remedy = _REMEDIES.get(kind := type(model).__name__, "")
        raise ValueError(f"A model must be one of ours or a fitted SVC, not a {kind}. {remedy}".strip())
    if data is not None:
        raise ValueError("This model holds its own points. Only an SVC needs data.")
    return model


def analysis_of(model: AnyModel, **settings: Any) -> Analysis:
    problem = model.problem
    own = {name: getattr(problem, name) for name in ("standardise", "gamma", "degree", "coef0", "nu")}
    weights = problem.points.sample_weight
    if weights is not None:
        meaning: dict[float, float] = {float(ratio): ratio for ratio in problem.fractions}
        own["weights"] = tuple(
            (row, meaning.get(weight := float(weights[row]), weight))
            for row in np.flatnonzero(weights != 1).tolist()
        )
    scene = Scene(
        PointSet(model.X, problem.points.y),
        edited=True,
        exactly=problem.fractions,
        class_weight=problem.class_weight,
        features=problem.features or PARABOLOID,
        kernel=problem.kernel if problem.kernel in PARAMETERS else "",
        margin="soft" if problem.C else "hard",
        C=problem.C or 1.0,
        **own | names_in(problem.points) | settings,
    ).framed()
    if isinstance(model, OneClassModel):
        return Analysis(scene, RegionResult(model))
    return Analysis(scene, LineResult(model) if isinstance(model, LinearModel) else CurveResult(model))


def names_in(points: LabelledPoints) -> dict[str, Any]:
    """The settings that name the axes and the classes, where the caller's own say something."""
    labels = points.classes.tolist()
    names = {axis: name for axis, name in zip("xy", points.columns, strict=False) if isinstance(name, str)}
    if as_numbers(points.classes) != [-1, 1]:
        names |= {"minus": str(labels[0]), "plus": str(labels[1])}
    return {setting: printable(name) for setting, name in names.items()}
