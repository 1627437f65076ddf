"""The two-class SVM on explicit features, by an interior-point method that keeps w as an unknown.

With large kernel values or a large C, the sum w = Σβφ(x) cancels away every digit, so β alone is no answer.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from playground.arrays import Flags, Floats
from playground.steps import Steps
from playground.svm.kernels.curves import Weighted
from playground.svm.kernels.dual import Dual, Solution, confirm
from playground.svm.kernels.kernel import Explicit
from playground.svm.kernels.limits import EPSILON, IMPRECISE, TOLERANCE, Stuck
from playground.svm.kernels.triangular import solve_lower, solve_upper

MAX_STEPS = 200
MAX_POLISHES = 15
MAX_DRIFT = 1e-4
"""How far rounding may be able to move a score along a direction in which the objective is almost flat."""


@dataclass(frozen=True)
class _Primal:
    """Minimise ½‖Gv‖² + Σ ceiling·hinge(Av), where w = Gv and the columns of A are orthonormal."""

    A: Floats
    G: Floats
    ceiling: Floats

    def imbalance(self, w: Floats, alpha: Floats) -> Floats:
        """Zero when w = Σαyφ(x) and Σαy = 0."""
        return np.asarray(self.G.T @ w - alpha @ self.A)


def solve_primal(kernel: Explicit, dual: Dual, ceiling: Floats, cancellation: float) -> Steps[Solution]:
    """The confirmed optimum. `ceiling` is finite, and for a hard margin too high for any α to reach."""
    y, features = dual.target, kernel.features
    sizes = np.abs(features)
    typical = np.array([np.median(column[column > 0]) if column.any() else 1.0 for column in sizes.T])
    primal = _condition(features, y, ceiling)
    with suppress(np.linalg.LinAlgError):
        for steps, candidate in enumerate(_candidates(primal)):
            yield steps / (steps + 20)
            if candidate is None:
                continue
            w, alpha = candidate
            beta = alpha * y
            mismatch = np.abs(w - beta @ features) / (alpha @ (sizes + typical) + np.abs(w))
            if not (mismatch.max() <= 1e-11 and (mismatch.max() + EPSILON) * cancellation <= TOLERANCE):
                continue
            rounding = EPSILON * float((sizes @ np.abs(w)).max())
            with suppress(Stuck):
                found = confirm(
                    dual, beta, Weighted(kernel.features_of, w), features @ w, rounding, TOLERANCE
                )
                return replace(found, regulariser=float(w @ w) / 2)
    raise Stuck(IMPRECISE)


def _condition(features: Floats, y: Floats, ceiling: Floats) -> _Primal:
    design = np.column_stack([features, np.ones(len(y))]) * y[:, None]
    lengths = np.linalg.norm(design, axis=0)
    lengths[lengths == 0] = 1
    A, strengths, seen, unseen = split_space(design / lengths)
    to_w = np.diag(1 / lengths)[:-1]
    G, idle = to_w @ seen / strengths, to_w @ unseen
    # Directions that change no training score are spent on making w short.
    idle = np.linalg.qr(idle)[0]
    return _Primal(A, G - idle @ (idle.T @ G), ceiling)


def split_space(matrix: Floats) -> tuple[Floats, Floats, Floats, Floats]:
    """U, s, V and N with matrix = U·diag(s)·Vᵀ to rounding, and the null space in the columns of N."""
    U, strengths, Vt = np.linalg.svd(matrix, full_matrices=len(matrix) < matrix.shape[1])
    rank = np.count_nonzero(strengths > 1e-13 * strengths.max(initial=0))
    return U[:, :rank], strengths[:rank], Vt[:rank].T, Vt[rank:].T


def _candidates(primal: _Primal) -> Iterator[tuple[Floats, Floats] | None]:
    """None at each step, and ever better pairs of w and α, with α exactly on the bounds that it nears."""
    ceiling = primal.ceiling
    v = np.zeros(primal.A.shape[1])
    # Rows: α, ceiling − α, and their complements: the surplus of each margin over 1, and the slack.
    state = np.array([ceiling / 2, ceiling / 2, np.ones(len(ceiling)), np.ones(len(ceiling))])
    polishes = 0
    for _ in range(MAX_STEPS):
        yield None
        v, state = _mehrotra_step(primal, v, state)
        if not np.isfinite(state).all() or polishes == MAX_POLISHES:
            return
        alpha, spare, surplus, slack = state
        if (state[:2] * state[2:]).sum() <= 1e-10 * alpha.sum():
            polishes += 1
            idle, full = surplus * alpha.max() > alpha, slack * alpha.max() > spare
            yield from _polish(primal, v, np.where(full, ceiling, alpha * ~idle), ~idle & ~full)


def _mehrotra_step(primal: _Primal, v: Floats, state: Floats) -> tuple[Floats, Floats]:
    alpha, spare, surplus, slack = state
    root = 1 / np.sqrt(slack / spare + surplus / alpha)
    Q, U = np.linalg.qr(np.vstack([primal.A * root[:, None], primal.G]))
    Q = Q[: len(alpha)]
    shortfall = 1 + surplus - slack - primal.A @ v
    imbalance = solve_lower(U.T, primal.imbalance(primal.G @ v, alpha))

    def direction(wanted: Floats) -> tuple[Floats, Floats, float]:
        """The Newton step that changes each complementary product by `wanted`, and how far it can go."""
        pull = root * (shortfall + wanted[0] / alpha - wanted[1] / spare)
        turned = pull @ Q - imbalance
        rise = root * (pull - Q @ turned)
        move = np.array(
            [rise, -rise, (wanted[0] - surplus * rise) / alpha, (wanted[1] + slack * rise) / spare]
        )
        return turned, move, 1 / max(1.0, float((-move / state).max()))

    products = state[:2] * state[2:]
    _, move, length = direction(-products)
    ahead = state + length * move
    centring = ((ahead[:2] * ahead[2:]).sum() / products.sum()) ** 3 * products.mean()
    turned, move, length = direction(centring - products - length * move[:2] * move[2:])
    length *= 0.995
    return v + length * solve_upper(U, turned), state + length * move


def _polish(primal: _Primal, v: Floats, alpha: Floats, free: Flags) -> Iterator[tuple[Floats, Floats]]:
    """The nearest w and α that solve the optimality equations with just these points on the margin.

    Yields nothing where ½‖w‖² alone must choose among boundaries and is lost in the rounding of CΣξ.
    """
    U, strengths, held, loose = split_space(primal.A[free])
    inverse = np.linalg.pinv(primal.G @ loose, rcond=0)
    noise = EPSILON * (alpha @ np.abs(primal.A)).max()
    if not noise * np.linalg.norm(primal.A @ loose @ inverse @ inverse.T, axis=1).max() <= MAX_DRIFT:
        return
    w = primal.G @ (v + held @ ((1 - primal.A[free] @ v) @ U / strengths))
    # Corrections go to w itself: its parts differ by many powers of ten, and Gv would blur the small ones.
    for _ in range(3):
        w = w - primal.G @ (loose @ (inverse @ (primal.imbalance(w, alpha) @ loose @ inverse)))
    alpha[free] += U @ (primal.imbalance(w, alpha) @ held / strengths)
    near = 1e-14 * alpha.max()
    yield w, np.where(alpha <= near, 0, np.where(alpha >= primal.ceiling - near, primal.ceiling, alpha))
