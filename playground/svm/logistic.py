"""Logistic regression, to set beside the SVM."""

import numpy as np

from playground.arrays import Floats, Ints
from playground.svm.line import Line, Pair, standard_scale

MAX_STEPS = 100


def logistic_loss(functional_margin: Floats) -> Floats:
    return np.logaddexp(0, -functional_margin)


def fit_logistic(X: Floats, y: Ints, C: float, scale: Pair, weights: Floats | None = None) -> Line | None:
    """Minimise ½‖w‖² + CΣ log(1 + exp(−y·f(x))), as scikit-learn does. None if Newton's method stalls.

    Three unknowns need no library, and this is quick enough for every frame of a drag.
    """
    centre, spread = X.mean(axis=0), np.array(standard_scale(X))
    Z = np.c_[(X - centre) / spread, np.ones(len(y))] * y[:, None]
    weights = np.ones(len(y)) if weights is None else weights
    ridge = np.r_[(scale / spread) ** 2 / C, 0]

    def cost(theta: Floats) -> float:
        return float(weights @ logistic_loss(Z @ theta) + ridge @ theta**2 / 2)

    theta = np.zeros(3)
    for _ in range(MAX_STEPS):
        doubt = np.exp(-logistic_loss(-(Z @ theta)))
        gradient = ridge * theta - (weights * doubt) @ Z
        curvature = (Z.T * (weights * doubt * (1 - doubt))) @ Z + np.diag(ridge)
        size = np.sqrt(curvature.diagonal()).clip(1e-150)
        step = np.linalg.lstsq(curvature / size / size[:, None], gradient / size)[0] / size
        before = cost(theta)
        if gradient @ step <= 1e-13 * before:
            theta -= step
            w = theta[:2] / spread
            return Line(float(w[0]), float(w[1]), float(theta[2] - w @ centre), scale)
        while cost(theta - step) > before:
            step /= 2
        theta -= step
    return None
