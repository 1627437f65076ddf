"""SVMs with curved boundaries. They need only NumPy, and start from libsvm's answer where they can.

The solvers work on `beta`, the signed multipliers β = α·y of the distinct points, so f(x) = Σβ·K(xᵢ, x) + b.
"""

from playground.svm.kernels.lifted import LiftedModel, fit_lifted, lift
from playground.svm.kernels.limits import MAX_DEGREE, MAX_POINTS, NotConverged
from playground.svm.kernels.model import KernelModel
from playground.svm.kernels.one_class import OneClassModel, fit_one_class
from playground.svm.kernels.two_class import fit_kernel, held_out_scores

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
