"""Exact support vector machines in the plane, and pictures of them."""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = [
    "NotConverged",
    "NotSeparable",
    "TableError",
    "breakpoints",
    "explore",
    "fit",
    "fit_kernel",
    "fit_lifted",
    "fit_one_class",
    "load_dataset",
    "plot",
    "read_points",
    "train",
    "worked_solution",
]

if TYPE_CHECKING:
    from playground.data.tables import TableError, read_points
    from playground.export.handout import worked_solution
    from playground.export.plot import plot
    from playground.hosts.notebook import explore
    from playground.scene.loading import load_dataset
    from playground.svm.kernels import NotConverged, fit_kernel, fit_lifted, fit_one_class
    from playground.svm.linear import fit
    from playground.svm.path import breakpoints
    from playground.svm.separation import NotSeparable
    from playground.svm.training.api import train
else:
    # Each loads on first use, so that a host can start, and limit BLAS's threads, before NumPy is in.
    _HOMES = {
        "data.tables": ("TableError", "read_points"),
        "export.handout": ("worked_solution",),
        "export.plot": ("plot",),
        "hosts.notebook": ("explore",),
        "scene.loading": ("load_dataset",),
        "svm.kernels": ("NotConverged", "fit_kernel", "fit_lifted", "fit_one_class"),
        "svm.linear": ("fit",),
        "svm.path": ("breakpoints",),
        "svm.separation": ("NotSeparable",),
        "svm.training.api": ("train",),
    }

    def __getattr__(name):
        for home, names in _HOMES.items():
            if name in names:
                return getattr(import_module(f"playground.{home}"), name)
        raise AttributeError(f"module 'playground' has no attribute {name!r}")

    def __dir__():
        return __all__
