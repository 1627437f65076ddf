"""SVMs with curved boundaries. SciPy and scikit-learn load on the first fit.

The solvers work on `beta`, the signed multipliers β = α·y of the distinct points, so f(x) = Σβ·K(xᵢ, x) + b.
"""

from playground.svm.kernels.lifted import LiftedModel, fit_lifted, lift
from playground.svm.kernels.limits import MAX_DEGREE, MAX_POINTS, NotConverged
from playground.svm.kernels.one_class import OneClassModel, fit_one_class
from playground.svm.kernels.two_class import KernelModel, fit_kernel, held_out_scores

__all__ = [
    "MAX_DEGREE",
    "MAX_POINTS",
    "KernelModel",
    "LiftedModel",
    "NotConverged",
    "OneClassModel",
    "fit_kernel",
    "fit_lifted",
    "fit_one_class",
    "held_out_scores",
    "lift",
]
