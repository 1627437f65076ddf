"""A first answer to the dual from scikit-learn's libsvm, where that is installed.

It is called below `SVC`, whose checks of the input take five times as long as a small fit. That binding is
not public, so requirements.txt holds scikit-learn to the releases that were tried.
"""

import numpy as np

from playground.steps import Steps
from playground.svm.kernels.dual import Dual, Start
from playground.svm.kernels.kernel import Kernel

CACHE_MB = 16
STEPS_PER_POINT = 5
"""libsvm crawls on ill-conditioned problems; past this Newton's method is quicker."""
MAX_VALUES = 25_000_000
"""libsvm cannot be paused, so it may ask for only this many kernel values: about a second's work at worst."""
STAND_IN_FOR_INFINITY = 1e6
TWO_CLASSES, ONE_CLASS = 0, 2


def first_guess(kernel: Kernel, dual: Dual, tolerance: float = 0.0) -> Steps[Start]:
    """A β near the optimum, or zeros where libsvm cannot help."""
    n, room = len(dual.target), dual.high - dual.low
    beta = np.zeros(n)
    # A step takes two kernel columns, and a one-class fit starts with one for each support vector.
    steps = int(min(STEPS_PER_POINT * n, (MAX_VALUES / n - min(dual.total, n)) / 2))
    if steps < 1 or dual.total >= room.sum():
        return Start(beta)
    try:
        from sklearn.svm import _libsvm
    except ImportError:
        return Start(beta)
    yield 0
    inputs, name = kernel.for_libsvm()
    _libsvm.set_verbosity_wrap(0)
    support, _, _, weights, *_ = _libsvm.fit(
        np.ascontiguousarray(inputs),
        dual.target,
        svm_type=ONE_CLASS if dual.total else TWO_CLASSES,
        kernel=name,
        gamma=1.0,
        nu=dual.total / room.sum(),
        sample_weight=np.where(np.isinf(room), STAND_IN_FOR_INFINITY, room),
        tol=max(5e-4, 0.4 * tolerance),
        max_iter=steps,
        shrinking=False,
        cache_size=CACHE_MB,
    )
    if np.isfinite(weights).all():  # its kernel is in float32, which may overflow
        beta[support] = np.copysign(weights[0], dual.target[support])
    return Start(beta)
