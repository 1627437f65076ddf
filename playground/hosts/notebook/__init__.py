"""A notebook cell, through anywidget. The engine runs in the notebook's own Python."""

from types import EllipsisType
from typing import TYPE_CHECKING, Any

from playground.svm.inputs import Number

if TYPE_CHECKING:
    from playground.hosts.notebook.widget import Explorer


def explore(
    X: Any = "worked-example", y: Any = None, C: Number | EllipsisType | None = ..., **settings: Any
) -> "Explorer":
    """The live playground, on X and y, a data frame, a fitted model, a data set's name or a link.

    C=None is the hard margin. Left out, it is that of the model, data set or link, or else 1.
    `settings` are those of a link, such as kernel="rbf" or standardise=True.
    """
    try:
        from playground.hosts.notebook.widget import Explorer
    except ModuleNotFoundError as missing:
        remedy = 'Install the extra: in a clone of svm-playground, run pip install ".[notebook]".'
        raise ModuleNotFoundError(f"explore needs {missing.name}. {remedy}", name=missing.name) from None
    from playground.hosts.notebook.opening import opening_of

    return Explorer(opening_of(X, y, settings if C is ... else settings | {"C": C}))
