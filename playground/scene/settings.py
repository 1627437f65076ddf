"""Every setting of a scene: the values that it may have, and its text."""

from typing import Any
from urllib.parse import parse_qsl, urlencode

from playground.data.datasets import DATASETS
from playground.scene import samples, values
from playground.scene.points import MAX_POINTS, MAX_TEST_POINTS
from playground.scene.values import (
    NAME,
    SWITCH,
    Kind,
    SceneError,
    one_of,
    optional_numbers,
    quoted,
    real,
    whole,
)
from playground.scene.view import VIEW
from playground.scene.weights import ALPHAS, CLASS_WEIGHT, ROW_WEIGHTS
from playground.svm.expressions import Features, read_features
from playground.svm.problem import PARAMETERS

SMALLEST_C, LARGEST_C = 1e-6, 1e10
LAYERS = (
    "fit",
    "arrows",
    "hinge",
    "w",
    "hulls",
    "shading",
    "alpha",
    "logistic",
    "losses",
    "distances",
    "offset",
)
PANELS = (
    "solution",
    "points",
    "probe",
    "line",
    "pin",
    "compare",
    "3d",
    "show",
    "lift",
    "tune",
    "test",
    "weights",
    "pins",
    "run",
)
STUDIES = ("path", "roc")
METHODS = ("smo", "alpha", "subgradient", "perceptron", "logistic")
MAX_PINS, MAX_ITERATIONS = 4, 10_000
PINNED = (
    "kernel",
    "margin",
    "C",
    "standardise",
    "class_weight",
    "gamma",
    "degree",
    "coef0",
    "nu",
    "features",
)


def _read_features(text: str) -> Features:
    try:
        return read_features(text)
    except ValueError as error:
        raise SceneError(str(error)[0].lower() + str(error)[1:]) from None


def _read_pins(text: str) -> tuple[str, ...]:
    pins = [dict(parse_qsl(pin)) for pin in text.split("|", MAX_PINS) if pin]
    if len(pins) > MAX_PINS or not all(pin.get("kernel") and pin.keys() <= set(PINNED) for pin in pins):
        raise SceneError(f"give up to {MAX_PINS} fits, each as a kernel with its settings")
    try:
        written = (
            {name: SETTINGS[name].write(SETTINGS[name].read(pin[name])) for name in PINNED if name in pin}
            for pin in pins
        )
        return tuple(urlencode(pin, safe=",/") for pin in written)
    except SceneError as error:
        raise SceneError(f"in one fit {error}") from None


# One table drives the reading and writing of links, files and controls.
SETTINGS = {
    "dataset": one_of("", *DATASETS),
    "exactly": values.FRACTIONS,
    "n": whole(2, MAX_POINTS),
    "noise": real(0, 100),
    "seed": whole(0, 999_999_999),
    "holdout": real(0, 0.9),
    "held": samples.POINTS,
    "test": samples.POINTS,
    "fresh": whole(0, MAX_TEST_POINTS),
    "test_seed": whole(0, 999_999_999),
    "class_weight": CLASS_WEIGHT,
    "weights": ROW_WEIGHTS,
    "x": NAME,
    "y": NAME,
    "plus": NAME,
    "minus": NAME,
    "margin": one_of("hard", "soft"),
    "C": real(SMALLEST_C, LARGEST_C),
    "standardise": SWITCH,
    "kernel": one_of("", *PARAMETERS),
    "gamma": real(1e-15, 1e15),
    "degree": whole(1, 10),
    "coef0": real(0, 1e6),
    "nu": real(0.001, 1),
    "features": Kind(_read_features, lambda features: features.text),
    "morph": real(0, 1),
    "probe": optional_numbers(2),
    "line": optional_numbers(3),
    "pivot": optional_numbers(2),
    "times": real(0.001, 1000),
    "pin": optional_numbers(4),
    "pins": Kind(_read_pins, "|".join),
    "resample": one_of("", "fresh", "bootstrap"),
    "against": Kind(lambda text: one_of("c", "gamma").read(text).replace("c", "C")),
    "method": one_of("", *METHODS),
    "iteration": whole(0, MAX_ITERATIONS),
    "iterations": whole(1, MAX_ITERATIONS),
    "alphas": ALPHAS,
    "pair": optional_numbers(2),
    "step_size": real(0, 1e6),
    "batch": one_of("all", "one"),
    "run_seed": whole(0, 999_999_999),
    "slow": SWITCH,
    "view": VIEW,
    "snap": SWITCH,
    "fractions": SWITCH,
    "names": one_of("", "numbers", "letters"),
    "show": values.subset_of(*LAYERS),
    "panel": one_of("", *PANELS, *STUDIES),
    "present": SWITCH,
    "lesson": values.long_text(values.MAX_LESSON_LENGTH),
    "step": whole(1, 999),
    "answer": whole(0, 99),
    "reply": values.long_text(4_000),
}


def read_setting(name: str, text: str) -> Any:
    if name not in SETTINGS:
        raise SceneError(f"There is no setting called {quoted(name)}.")
    try:
        return SETTINGS[name].read(text)
    except SceneError as error:
        raise SceneError(f"For {name}, {error}.") from None
