"""`train`: any of the algorithms, on checked input."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from numbers import Integral

import numpy as np
from numpy.typing import ArrayLike

from playground.svm.inputs import ClassWeight, Number, check_problem, real_numbers
from playground.svm.kernels.limits import check_setting, check_size
from playground.svm.kernels.two_class import with_kernel_settings
from playground.svm.problem import Problem
from playground.svm.training import logistic, subgradient
from playground.svm.training.perceptron import perceptron
from playground.svm.training.smo import Kernel, keeps_constraints, smo
from playground.svm.training.step import Examples, Step

OPTIONS = {
    "smo": ("kernel", "start"),
    "subgradient": ("step_size", "one_at_a_time"),
    "perceptron": ("start",),
    "logistic": ("start", "step_size"),
}
LARGEST = 1e30


def train(
    X: ArrayLike,
    y: ArrayLike,
    C: Number | None = 1.0,
    method: str = "smo",
    steps: int = 10_000,
    *,
    seed: int = 0,
    start: ArrayLike | None = None,
    step_size: float | None = None,
    one_at_a_time: bool = False,
    kernel: str = "linear",
    gamma: float | str = 1.0,
    degree: int = 3,
    coef0: float = 0.0,
    class_weight: ClassWeight = None,
    sample_weight: ArrayLike | None = None,
) -> Iterator[Step]:
    """Each step of "smo", "subgradient", "perceptron" or "logistic", until it converges or has made `steps`.

    `start` is α for SMO, and otherwise (w₁, w₂, b). It is 0 unless given.
    """
    if str(method) not in OPTIONS:
        raise ValueError(f"method must be one of {', '.join(OPTIONS)}, not {method!r}.")
    given = {
        "kernel": kernel != "linear",
        "start": start is not None,
        "step_size": step_size is not None,
        "one_at_a_time": one_at_a_time,
    }
    if unused := [name for name, is_given in given.items() if is_given and name not in OPTIONS[method]]:
        raise ValueError(f"The method {method!r} takes no {unused[0]}.")
    for name, number in (("steps", steps), ("seed", seed)):
        if not isinstance(number, Integral) or not 0 <= number < 2**31:
            raise ValueError(f"{name} must be a whole number from 0 to 2³¹ − 1, not {number!r}.")
    problem = check_problem(X, y, kernel, False, C, class_weight, sample_weight)
    problem = with_kernel_settings(problem, gamma, degree, coef0)
    data, size = (
        examples_of(problem),
        None if step_size is None else check_setting("step_size", step_size, LARGEST),
    )
    length = len(data.y) if method == "smo" else 3
    first = np.zeros(length) if start is None else real_numbers(start, "start")
    if first.shape != (length,) or not np.abs(first).max() <= LARGEST:
        raise ValueError(f"start must be {length} numbers within ±{LARGEST:g}.")
    if np.abs(data.X).max() > LARGEST:
        raise ValueError(f"To train on X, rescale it to within ±{LARGEST:g}.")
    run: Iterator[Step]
    if method == "smo":
        if kernel != "linear":
            check_size(data.X)
        if not keeps_constraints(data, first):
            raise ValueError("SMO must start from an α with 0 ≤ α ≤ C and Σαy = 0.")
        run = smo(data, kernel_of(problem), first)
    elif method == "subgradient":
        if data.C is None:
            raise ValueError("A hard margin has no hinge loss to descend. Pass a finite C.")
        run = subgradient.subgradient(data, size or subgradient.usual_step_size(data), one_at_a_time, seed)
    elif method == "perceptron":
        run = perceptron(data, first[:2], first[2], seed)
    else:
        run = logistic.logistic(data, first[:2], first[2], size or logistic.usual_step_size(data))
    return islice(run, 1, steps + 1)


def examples_of(problem: Problem) -> Examples:
    """In the solver's units."""
    weights = np.ones(len(problem.points)) if problem.weights is None else problem.weights
    return Examples(problem.as_solved(problem.X), problem.points.y, weights, problem.C)


def kernel_of(problem: Problem) -> Kernel | None:
    """For points that are in the solver's units already."""
    return None if problem.kernel == "linear" else replace(problem, standardise=False).kernel_between
