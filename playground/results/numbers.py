"""A fit's numbers as the readouts give them: as fractions and surds where those are short."""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from playground.svm.exact_fit import ExactFit
from playground.svm.model import Model
from playground.text import fits_three_decimals, fraction, is_plain, number, root, vector

MAX_POINTS_IN_FRACTIONS = 200
"""For the numbers of each point. Those of the whole fit cost nothing."""


class Shown(NamedTuple):
    text: str
    decimal: str = ""
    """With its = or ≈, if `text` is not a decimal itself."""


def shown(decimal: str, exact: Sequence[Fraction] = ()) -> Shown:
    """One number or a vector. It is not made of fractions unless all its parts can be exact."""
    if not (exact and all(map(is_plain, exact))):
        return Shown(decimal)
    text = fraction(exact[0]) if len(exact) == 1 else f"({', '.join(map(fraction, exact))})"
    is_same = all(map(fits_three_decimals, exact))
    return Shown(text, f"{'=' if is_same else '≈'} {decimal}") if "/" in text else Shown(decimal)


def _root(value: float, square: Fraction | None) -> Shown:
    text = root(square) if square else ""
    is_same = square == Fraction(f"{value:.3f}") ** 2 if square and math.isfinite(value) else False
    return (
        Shown(text, f"{'=' if is_same else '≈'} {number(value)}")
        if {"/", "√"} & {*text}
        else Shown(number(value))
    )


class Numbers:
    def __init__(self, model: Model, exact: ExactFit | None, extra_digits: int) -> None:
        self._model, self._exact, self._digits = model, exact, extra_digits

    def coefficients(self, w: Sequence[float]) -> tuple[Shown, Shown]:
        exact = self._exact
        return shown(vector(w, self._digits), exact.w[: len(w)] if exact else ()), shown(
            number(self._model.b, self._digits), [exact.b] if exact else ()
        )

    @property
    def width(self) -> Shown:
        return _root(self._model.margin_width, self._exact.squared_width if self._exact else None)

    @property
    def costs(self) -> list[Shown]:
        """½‖w‖², Σξ and the objective. A sum is all in fractions, or not at all."""
        names = "regulariser", "total_slack", "objective"
        exact = [getattr(self._exact, name) for name in names] if self._exact else []
        is_all = bool(exact) and all(map(is_plain, exact))
        return [
            shown(number(getattr(self._model, name)), exact[at : at + is_all])
            for at, name in enumerate(names)
        ]

    @property
    def b_range(self) -> list[Shown]:
        exact = self._exact.b_range if self._exact else ()
        return [shown(number(end), exact[at : at + 1]) for at, end in enumerate(self._model.b_range)]

    def of_point(self, name: str, row: int) -> Shown:
        """Its "alpha", "slack", "functional_margin" or "scores"."""
        decimal, exact = number(getattr(self._model, name)[row]), self._exact
        if exact is None or len(self._model.y) > MAX_POINTS_IN_FRACTIONS:
            return Shown(decimal)
        return shown(
            decimal,
            [exact.functional_margin[row] * exact.y[row] if name == "scores" else getattr(exact, name)[row]],
        )
