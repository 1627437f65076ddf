"""Numbers, names and sums in LaTeX, for a worked solution."""

import re
import unicodedata
from collections.abc import Iterable
from fractions import Fraction

from playground.ratio import Ratio, as_typed
from playground.scene.names import index_of
from playground.scene.scene import Scene
from playground.text import (
    exact,
    fits_three_decimals,
    in_words,
    is_plain,
    is_short,
    number,
    square_root,
    surd,
)

Value = Fraction | float


class Notation:
    def __init__(self, names: str, fractions: bool) -> None:
        self._names, self._fractions = names, fractions
        self.has_rounded = False

    def number(self, value: Value) -> str:
        value = value.fraction if isinstance(value, Ratio) else value
        if isinstance(value, Fraction) and self._fractions and is_short(value):
            return _stacked(value)
        meant = as_typed(value) if isinstance(value, float) else Fraction(value)
        self.has_rounded |= not (is_plain(meant) and fits_three_decimals(meant))
        digits = (written := number(float(value))).rstrip("⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
        power = unicodedata.normalize("NFKC", written.removeprefix(digits))
        return (digits.replace("×", "\\times ") + f"^{{{power}}}" * bool(power)).replace("−", "-")

    def margin(self, value: Value) -> str:
        """With enough digits to tell it from the edge of the street."""
        digits = next((more for more in range(13) if number(float(value), more) != "1"), 0)
        return number(float(value), digits) if digits else self.number(value)

    def given(self, value: float) -> str:
        """Part of the question, so it is never rounded."""
        if isinstance(value, Ratio):
            return _stacked(value.fraction)
        return re.sub(r"e(.*)", r"\\times 10^{\1}", exact(value))

    def kernel(self, scene: Scene) -> str:
        if scene.kernel == "lifted":
            return r"\varphi(x) \cdot \varphi(z)"
        gamma = "" if scene.gamma == 1 else self.given(scene.gamma)
        if scene.kernel == "rbf":
            return f"\\exp(-{gamma}\\|x - z\\|^2)"
        return f"({gamma} x \\cdot z{f' + {self.given(scene.coef0)}' * bool(scene.coef0)})^{{{scene.degree}}}"

    def answer(self, value: Value) -> str:
        """With its decimal, if it is a fraction."""
        latex = self.number(value)
        return (
            f"{latex} {_sign_for(value)} {number(float(value)).replace('−', '-')}"
            if "frac" in latex
            else latex
        )

    def vector(self, values: Iterable[Value]) -> str:
        return f"({', '.join(map(self.number, values))})"

    def root(self, square: Fraction) -> str:
        if not (self._fractions and (found := surd(square))):
            return self.number(square_root(square))
        (top, over), inside = found[0].as_integer_ratio(), found[1]
        if inside == 1:
            return self.answer(found[0])
        latex = f"{top if top > 1 else ''}\\sqrt{{{inside}}}"
        return (
            f"\\frac{{{latex}}}{{{over}}}" if over > 1 else latex
        ) + f" \\approx {number(square_root(square))}"

    def point(self, row: int) -> str:
        return f"\\text{{{index_of(row, self._names)}}}" if self._names == "letters" else self.of("x", row)

    def points(self, rows: Iterable[int]) -> str:
        return in_words(f"${self.point(row)}$" for row in rows)

    def of(self, symbol: str, row: int) -> str:
        """Upright, so that a point called C is not taken for the price of slack."""
        index = index_of(row, self._names)
        return f"{symbol}_{{\\text{{{index}}}}}" if index.isalpha() else f"{symbol}_{{{index}}}"

    def terms(self, terms: Iterable[tuple[Value, str]]) -> list[str]:
        """The parts of a sum, each with its sign, and without factors of 1 and terms of 0."""
        written = [
            ("- " if times < 0 else "+ ")
            + ("" if abs(times) == 1 and what else self.number(-times if times < 0 else times))
            + what
            for times, what in terms
            if times
        ]
        return [written[0].removeprefix("+ ").replace("- ", "-", 1), *written[1:]] if written else ["0"]

    def sum(self, terms: Iterable[tuple[Value, str]]) -> str:
        return " ".join(self.terms(terms))

    def long_sum(self, terms: Iterable[tuple[Value, str]], before: str = "", after: str = "") -> str:
        """As several formulas, between which a line may break."""
        first, *rest = self.terms(terms)
        return " ".join(
            f"${part}$"
            for part in [f"{before} {first}".strip(), *("{} " + part for part in [*rest, after] if part)]
        )


def _stacked(value: Fraction) -> str:
    return f"{'-' * (value < 0)}\\frac{{{abs(value.numerator)}}}{{{value.denominator}}}"


def _sign_for(value: Value) -> str:
    return "=" if fits_three_decimals(Fraction(value)) else "\\approx"
