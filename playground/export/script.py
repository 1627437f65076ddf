"""A scikit-learn script that reproduces a scene."""

from playground.arrays import Floats
from playground.results.analysis import Analysis
from playground.scene.scene import Scene
from playground.text import exact

POINTS_PER_LINE = 6


def sklearn_script(analysis: Analysis) -> str:
    scene = analysis.scene
    estimator, remarks = _estimator(scene, analysis.result.alpha)
    rows = [
        f"({exact(a)}, {exact(b)}, {label}),"
        for (a, b), label in zip(scene.points.X, scene.points.y, strict=True)
    ]
    lines = [
        "import numpy as np",
        "from sklearn.preprocessing import StandardScaler",
        f"from sklearn.svm import {estimator.partition('(')[0]}",
        "",
        f"features = {[scene.x, scene.y]!a}",
        f"classes = { {1: scene.plus or '+1', -1: scene.minus or '-1'}!a}",
        "points = np.array([",
        *("    " + " ".join(rows[at : at + POINTS_PER_LINE]) for at in range(0, len(rows), POINTS_PER_LINE)),
        "])",
        "X, y = points[:, :2], points[:, 2]",
        "",
        *_scaler(scene),
        *remarks,
        f"model = {estimator}.fit(scaler.transform(X), y)",
        "scores = model.decision_function(scaler.transform(X))",
    ]
    if scene.kernel == "linear":
        lines += [
            "w = model.coef_[0]" + " / scaler.scale_" * scene.standardise,
            "b = model.intercept_[0] - w @ scaler.mean_",
            'print("w =", w, " b =", b)',
        ]
        if exactly := analysis.linear:
            lines += [
                "# SVC stops short, with a warning, where one column is far larger than the other.",
                f'print("exact optimum: w = {exactly.w.tolist()}  b = {exactly.b!r}")',
            ]
    return "\n".join(
        [*lines, 'print("support vectors:", len(model.support_))', 'print("scores:", scores)', ""]
    )


def _scaler(scene: Scene) -> list[str]:
    if scene.standardise:
        return ["scaler = StandardScaler().fit(X)"]
    if scene.kernel == "poly":
        return ["scaler = StandardScaler(with_mean=False, with_std=False).fit(X)  # leaves X as it is"]
    return ["scaler = StandardScaler(with_std=False).fit(X)  # centres: SVC is inexact far from 0"]


def _estimator(scene: Scene, alpha: Floats | None) -> tuple[str, list[str]]:
    # Without a cap, SVC can run for hours on unscaled data. It warns when it stops early.
    limits = "tol=1e-8, max_iter=50_000_000"
    if scene.kernel == "one-class":
        return f"OneClassSVM(nu={scene.nu!r}, gamma={scene.gamma!r}, {limits})", []
    C, remarks = scene.C, []
    if scene.margin == "hard" and alpha is not None:
        C = float(f"{10 * alpha.max():.0e}")
        remarks = ["# SVC has no hard margin. Any C above the largest multiplier gives the same answer."]
    elif scene.margin == "hard":
        remarks = ["# No hard margin was found for these points, so this fits a soft one."]
    shape = {
        "linear": "",
        "rbf": f"gamma={scene.gamma!r}, ",
        "poly": f"gamma={scene.gamma!r}, degree={scene.degree}, coef0={scene.coef0!r}, ",
    }
    return f'SVC(kernel="{scene.kernel}", C={C!r}, {shape[scene.kernel]}{limits})', remarks
