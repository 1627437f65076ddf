"""Exact support vector machines in the plane, and pictures of them."""

from importlib import import_module
from typing import Any

# Each loads on first use, so that the app can set the browser to work before NumPy is in.
_HOMES = {
    "fit": "svm.linear",
    "NotSeparable": "svm.separation",
    "breakpoints": "svm.path",
    "fit_kernel": "svm.kernels",
    "fit_one_class": "svm.kernels",
    "NotConverged": "svm.kernels",
    "read_points": "data.tables",
    "TableError": "data.tables",
    "plot": "figures.slides",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'playground' has no attribute {name!r}")
    return getattr(import_module(f"playground.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
