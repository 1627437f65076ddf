"""Features that a user types, such as x2^2 - 2*x1 - 1. They are read as arithmetic, and never run as code."""

import ast
import operator
import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
from typing import Any

import numpy as np

from playground.arrays import Floats

MAX_FEATURES, MAX_LENGTH, MAX_DEGREE = 3, 80, 24
FUNCTIONS: dict[str, Callable[[Any], Any]] = {
    name: getattr(np, name) for name in ("sqrt", "exp", "log", "abs", "sin", "cos")
}
_OPERATORS: dict[type, Callable[[Any, Any], Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
}
_NUMBER = r"(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d{1,2}(?!\d))?"
_TOKEN = re.compile(rf"{_NUMBER}|x_?[12](?!\d)|[xy](?![a-wz_\d])|[a-z_]+\d*|\*\*|\S", re.ASCII)
_PLAIN = str.maketrans("−–×·÷", "--**/")
_OTHER_NAMES = {"^": "**", "x": "x1", "y": "x2"}
_NAMES = ", ".join(FUNCTIONS)
_SHOWN = str.maketrans("-*", "−·")
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


@dataclass(frozen=True)
class Feature:
    python: str
    """Written anew from its parts, so it holds only numbers, operators and the names that are allowed."""
    _tree: ast.expr = field(compare=False, repr=False)

    @property
    def text(self) -> str:
        return self.python.replace(" ** ", "^").replace(" * ", "*").replace(" / ", "/")

    @property
    def shown(self) -> str:
        """As on a blackboard: x₁² + x₂²."""
        raised = re.sub(r"\^(\d+)(?![\d.^e])", lambda power: power[1].translate(_RAISED), self.text)
        return (
            raised.replace("x1", "x₁")
            .replace("x2", "x₂")
            .replace("₁*x", "₁x")
            .replace("sqrt", "√")
            .translate(_SHOWN)
        )


@dataclass(frozen=True)
class Features:
    each: tuple[Feature, ...]
    landmark: tuple[float, float] | None = None
    """What d is the distance to."""

    def __len__(self) -> int:
        return len(self.each)

    @property
    def text(self) -> str:
        return ", ".join(feature.text for feature in self.each)

    @property
    def shown(self) -> str:
        return ", ".join(feature.shown for feature in self.each)

    @property
    def has_landmark(self) -> bool:
        return bool(re.search(r"\bd\b", self.text))

    def __call__(self, X: Floats) -> Floats:
        """φ(x), a row for each point, with NaN where it has no value."""
        with np.errstate(all="ignore"):
            values = np.column_stack(
                [np.broadcast_to(column, len(X)) for column in self._at(X[:, 0], X[:, 1], np.float64)]
            )
        return np.where(np.isfinite(values), values, np.nan) + 0.0

    def exact(self, x1: Fraction, x2: Fraction) -> list[Fraction]:
        """At a point where φ has a value. Only functions and powers that are not whole are rounded."""
        return self._at(x1, x2, lambda value: Fraction(repr(float(value))))

    def _at(self, x1: Any, x2: Any, number: Callable[[Any], Any]) -> list[Any]:
        def as_floats(function: Callable[..., Any], *values: Any) -> Any:
            return number(function(*(np.asarray(value, dtype=np.float64) for value in values)))

        def value(node: ast.expr) -> Any:
            match node:
                case ast.Name("d"):
                    first, second = map(number, self.landmark or (0, 0))
                    return as_floats(np.sqrt, (x1 - first) ** 2 + (x2 - second) ** 2)
                case ast.Name(name):
                    return {"x1": x1, "x2": x2, "pi": number(np.pi)}[name]
                case ast.UnaryOp(sign, operand):
                    return -value(operand) if isinstance(sign, ast.USub) else value(operand)
                case ast.Call(ast.Name(name), [argument]):
                    return as_floats(FUNCTIONS[name], value(argument))
                case ast.BinOp(base, ast.Pow(), ast.Constant(int(power))):
                    return value(base) ** power
                case ast.BinOp(base, ast.Pow(), power):
                    return as_floats(np.power, value(base), value(power))
                case ast.BinOp(left, kind, right):
                    return _OPERATORS[type(kind)](value(left), value(right))
            return number(ast.literal_eval(node))

        return [value(feature._tree) for feature in self.each]


def read_features(texts: str | Sequence[str]) -> Features:
    """One to three, in a list or with commas between them. Raises `ValueError`."""
    parts = re.split("[,;]", texts, maxsplit=MAX_FEATURES) if isinstance(texts, str) else list(texts)
    if not 1 <= len(parts) <= MAX_FEATURES or not all(isinstance(part, str) for part in parts):
        raise ValueError("Give one to three features as text, such as x1*x2, x1")
    if max(map(len, parts)) > MAX_LENGTH:
        raise ValueError(f"A feature may be at most {MAX_LENGTH} characters long")
    return Features(tuple(map(_read, parts)))


@lru_cache(maxsize=64)
def _read(text: str) -> Feature:
    raised = re.sub("[⁰¹²³⁴-⁹]+", r"^\g<0>", text.replace("√", "sqrt").replace("π", " pi "))
    words: list[str] = []
    for token in _TOKEN.findall(unicodedata.normalize("NFKC", raised).lower().translate(_PLAIN)):
        is_number, word = re.fullmatch(_NUMBER, token), _OTHER_NAMES.get(token, token.replace("x_", "x"))
        if not (is_number or word in ("x1", "x2", "d", "pi", "**", *FUNCTIONS, *"+-*/()")):
            raise ValueError(
                f"“{token}” means nothing in a feature. Use x1, x2, numbers, + - * / ^ and {_NAMES}"
            )
        # 2x1 and x1(x2 + 1) are products.
        if (
            words
            and words[-1] not in ("**", *FUNCTIONS, *"+-*/(")
            and word not in ("**", *"+-*/)")
            and not is_number
        ):
            words.append("*")
        words.append(repr(float(word)).removesuffix(".0") if is_number else word)
    try:
        tree = ast.parse(" ".join(words), mode="eval").body
        degree = _degree(tree)
    except SyntaxError:
        raise ValueError(f"“{text.strip()}” is not a whole formula, such as x2^2 - 2*x1") from None
    feature = Feature(ast.unparse(tree), tree)
    if degree > MAX_DEGREE or len(feature.text) >= MAX_LENGTH:
        raise ValueError(f"“{text.strip()}” is too long, or has powers that come to more than {MAX_DEGREE}")
    return feature


def _degree(node: ast.expr) -> int:
    """How many factors multiply up, numbers included, which bounds the size of an exact value."""
    match node:
        case ast.Constant(int() | float()):
            return 1
        case ast.Name(name) if name not in FUNCTIONS:
            return 1
        case ast.UnaryOp(_, operand):
            return _degree(operand)
        case ast.Call(ast.Name(name), [argument], []) if name in FUNCTIONS:
            return _degree(argument)
        case ast.BinOp(base, ast.Pow(), ast.Constant(int(power))):
            return _degree(base) * max(power, 1)
        case ast.BinOp(left, ast.Add() | ast.Sub() | ast.Pow(), right):
            return max(_degree(left), _degree(right))
        case ast.BinOp(left, ast.Mult() | ast.Div(), right):
            return _degree(left) + _degree(right)
    raise SyntaxError


PARABOLOID = read_features("x1, x2, x1^2 + x2^2")
