"""A first answer to the dual from scikit-learn's libsvm, where that is installed."""

from functools import cache
from typing import Any

import numpy as np

from playground.arrays import Floats
from playground.svm.kernels.dual import Dual
from playground.svm.kernels.kernel import Kernel
from playground.svm.kernels.limits import Deadline

CACHE_MB = 32
STEPS_PER_POINT = 15
"""libsvm crawls on ill-conditioned problems; past this the active-set method is quicker."""
SECONDS_PER_VALUE = 2e-8
"""A generous price for one kernel value. libsvm cannot be interrupted, so its work is rationed beforehand."""
STAND_IN_FOR_INFINITY = 1e6


def first_guess(kernel: Kernel, dual: Dual, deadline: Deadline) -> Floats:
    """A β that meets the constraints, and is near the optimum if libsvm gets there in a third of the time."""
    try:
        with deadline.paused():  # loading scikit-learn can take seconds, and is not the first fit's fault
            from sklearn import config_context

            estimator = _estimator(one_class=dual.total > 0)
    except ImportError:
        return _fill_in_order(dual)

    n, room = len(dual.target), dual.high - dual.low
    columns = deadline.seconds / 3 / (SECONDS_PER_VALUE * n)
    # A step takes two kernel columns, and a one-class fit starts with one for each support vector.
    steps = int(min(STEPS_PER_POINT * n, (columns - min(dual.total, n)) / 2))
    if steps < 1 or dual.total >= room.sum():
        return _fill_in_order(dual)

    inputs, name = kernel.for_libsvm()
    ceiling = np.where(np.isinf(room), STAND_IN_FOR_INFINITY, room)
    settings = {"nu": dual.total / room.sum()} if dual.total else {"random_state": 0}
    machine = estimator(
        kernel=name, gamma=1.0, tol=5e-4, max_iter=steps, shrinking=False, cache_size=CACHE_MB, **settings
    )
    try:
        with config_context(assume_finite=True, skip_parameter_validation=True):
            machine.fit(inputs, dual.target, sample_weight=ceiling)
    except ValueError:  # scikit-learn's report that libsvm's float32 kernel overflowed
        return _fill_in_order(dual)
    beta = np.zeros(n)
    beta[machine.support_] = machine.dual_coef_[0]
    return beta.clip(dual.low, dual.high)


def _fill_in_order(dual: Dual) -> Floats:
    room = np.minimum(dual.high, dual.total)
    return np.asarray(np.clip(dual.total - (np.cumsum(room) - room), 0, room))


@cache
def _estimator(one_class: bool) -> Any:
    from sklearn.svm import SVC, OneClassSVM

    # Stopping early is the plan here, and a warnings filter would reach into every other thread.
    base = OneClassSVM if one_class else SVC
    return type(base.__name__, (base,), {"_warn_from_fit_status": lambda _: None})
