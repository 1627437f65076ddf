"""Fits that are pinned side by side. A pin holds settings, and is fitted on the present points."""

from dataclasses import replace
from urllib.parse import parse_qsl, urlencode

from playground.scene.scene import Scene
from playground.scene.settings import MAX_PINS, SETTINGS
from playground.scene.values import SceneError
from playground.scene.weights import EQUAL
from playground.text import number

KERNELS = {"linear": "Linear", "rbf": "RBF", "poly": "Polynomial", "one-class": "One-class"}
_SYMBOLS = {"gamma": "γ =", "nu": "ν =", "degree": "degree", "coef0": "coef0"}


def pin_of(scene: Scene) -> str:
    """Only what can change the fit, so that equal fits have equal pins."""
    names = [
        "kernel",
        "standardise",
        *scene.parameters,
        *["margin", "class_weight"] * ("C" in scene.parameters),
    ]
    texts = {
        name: SETTINGS[name].write(getattr(scene, name)) for name in names if name != "C" or scene.effective_C
    }
    return str(SETTINGS["pins"].read(urlencode(texts))[0])


def with_pin(scene: Scene, kernel: str) -> Scene:
    """`kernel` is the one that the page fits with."""
    pin = pin_of(scene.with_settings({"kernel": kernel}).with_kernel_or("linear"))
    if pin not in scene.pins and len(scene.pins) == MAX_PINS:
        raise SceneError(f"At most {MAX_PINS} fits can be pinned. Remove one first.")
    return replace(scene, pins=tuple(dict.fromkeys([*scene.pins, pin])))


def as_pinned(scene: Scene, pin: str) -> Scene:
    if pin not in scene.pins:
        raise SceneError("That fit is no longer pinned.")
    usual = replace(scene, margin="soft", standardise=False, class_weight=EQUAL)
    return usual.with_settings(dict(parse_qsl(pin)))


def title_of(scene: Scene) -> str:
    """Such as: RBF, C = 10, γ = 1."""
    parts = [KERNELS.get(scene.kernel) or f"φ = ({scene.features.shown})"]
    parts += [f"C = {number(scene.C)}" if scene.effective_C else "hard margin"] * ("C" in scene.parameters)
    parts += [
        f"{_SYMBOLS[name]} {number(getattr(scene, name))}" for name in scene.parameters if name in _SYMBOLS
    ]
    if scene.problem.class_weight != EQUAL:
        parts.append("balanced" if scene.class_weight == "balanced" else f"+1 weighs × {number(scene.ratio)}")
    return ", ".join(parts + ["standardised"] * scene.standardise)
