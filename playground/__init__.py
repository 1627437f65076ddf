"""Exact support vector machines in the plane, and pictures of them."""

from playground.data.tables import TableError, read_points
from playground.figures.slides import plot
from playground.svm.kernels import NotConverged, fit_kernel, fit_one_class
from playground.svm.linear import fit
from playground.svm.path import breakpoints
from playground.svm.separation import NotSeparable

__all__ = [
    "NotConverged",
    "NotSeparable",
    "TableError",
    "breakpoints",
    "fit",
    "fit_kernel",
    "fit_one_class",
    "plot",
    "read_points",
]
