"""Solvers that share nothing with the product's, and awkward inputs to try them on."""

from fractions import Fraction
from itertools import combinations, product

import clarabel
import numpy as np
from scipy import sparse

WORKED_X = np.array([[2, 2], [2, 3], [3, 2], [3, 3], [0, 0], [0, 1], [1, 0], [1, 1]], dtype=float)
WORKED_Y = np.array([1, 1, 1, 1, -1, -1, -1, -1])
OUTLIER_X, OUTLIER_Y = np.vstack([WORKED_X, [2.5, 2.5]]), np.append(WORKED_Y, -1)


def awkward(seed, n):
    """Points on a coarse grid, so with duplicates and collinear runs, then stretched and moved."""
    random = np.random.default_rng(seed)
    y = np.r_[1, -1, random.choice([1, -1], n - 2, p=random.dirichlet([3, 3]))]
    grid = random.integers(0, random.integers(2, 7), (n, 2)) + (y[:, None] > 0) * random.integers(0, 4, 2)
    if seed % 7 == 0:
        grid[:, 1] = grid[:, 0] * (seed % 3)
    stretch = [(1, 1), (0.1, 0.1), (1e6, 1), (1e-3, 1e3)][random.integers(4)]
    return np.round(grid * stretch + random.choice([0, 1e6], 2, p=[0.7, 0.3]), 6), y


def clouds(seed, n, gap=1.5):
    random = np.random.default_rng(seed)
    y = np.r_[1, -1, random.choice([1, -1], n - 2)]
    return random.normal(size=(n, 2)) + y[:, None] * gap / 2, y


def by_enumeration(X, y, C):
    """The exact (objective, w, b_range), from trying every split into margin points and violators."""
    points = [np.array([Fraction(repr(value)) for value in row]) for row in X.tolist()]
    labels, price, rows = y.tolist(), Fraction(repr(C)), range(len(y))
    candidates = set()
    for first, *others in (chosen for size in (1, 2, 3) for chosen in combinations(rows, size)):
        rest = [row for row in rows if row != first and row not in others]
        for violates in product((0, 1), repeat=len(rest) if len(others) < 2 else 0):
            w = np.array([Fraction(0)] * 2)
            for row, counted in zip(rest, violates, strict=False):
                w = w + price * counted * labels[row] * (points[row] - points[first])
            fixed = None
            for row in others:
                normal = points[row] - points[first]
                free = normal if fixed is None else np.array([-fixed[1], fixed[0]])
                if free @ normal:
                    w = w + free * (labels[row] - labels[first] - w @ normal) / (free @ normal)
                    fixed = normal
            candidates.add(tuple(w))

    def evaluate(w):
        scores = [w[0] * x[0] + w[1] * x[1] for x in points]
        pairs = list(zip(labels, scores, strict=True))
        losses = {t - s: sum(max(0, 1 - u * (f + t - s)) for u, f in pairs) for t, s in pairs}
        best = [b for b, loss in losses.items() if loss == min(losses.values())]
        return (w[0] ** 2 + w[1] ** 2) / 2 + price * losses[best[0]], w, (min(best), max(best))

    return min(map(evaluate, candidates))


def by_clarabel(X, y, C):
    """(w, objective) from a generic QP solver, or None where the hard margin is infeasible."""
    n = len(y)
    margins = sparse.csc_matrix(-y[:, None] * np.c_[X, np.ones(n)])
    if C is None:
        A, bound, cost = margins, -np.ones(n), np.zeros(3)
    else:
        A = sparse.bmat([[margins, -sparse.eye(n)], [None, -sparse.eye(n)]], format="csc")
        bound, cost = np.r_[-np.ones(n), np.zeros(n)], np.r_[0, 0, 0, np.full(n, C)]
    settings = clarabel.DefaultSettings()
    settings.verbose = False
    settings.tol_gap_abs = settings.tol_gap_rel = settings.tol_feas = 1e-11
    P = sparse.diags(np.r_[1.0, 1, np.zeros(len(cost) - 2)], format="csc")
    result = clarabel.DefaultSolver(
        P, cost, A, bound, [clarabel.NonnegativeConeT(len(bound))], settings
    ).solve()
    return None if "Infeasible" in str(result.status) else (np.array(result.x[:2]), result.obj_val)


def assert_kkt(model):
    X, y, alpha, C = model.X, model.y, model.alpha, model.C or np.inf
    centred = (X - X.mean(axis=0)) / model.scale
    size = alpha.sum()
    assert ((alpha >= 0) & (alpha <= C)).all()
    assert abs(alpha @ y) <= 1e-11 * size
    error = np.abs((alpha * y) @ centred - model.standardised_w)
    assert (
        error <= size * (1e-11 * np.abs(centred).max(axis=0) + 1e-15 * np.abs(X / model.scale).max(axis=0))
    ).all()
    assert (alpha[model.functional_margin > 1] == 0).all()
    assert (alpha[model.functional_margin < 1] == C).all()
    assert model.duality_gap <= 1e-10 * model.objective


def gram(X, Z, kernel="rbf", gamma=1, degree=3, coef0=1):
    """Straight from the definitions, so that it also runs where scikit-learn does not."""
    if kernel == "rbf":
        return np.exp(-gamma * sum(np.subtract.outer(X[:, axis], Z[:, axis]) ** 2 for axis in (0, 1)))
    return X @ Z.T if kernel == "linear" else (gamma * X @ Z.T + coef0) ** degree
