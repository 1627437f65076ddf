"""One plain sentence on what the picture shows, and the next steps where there is no ordinary answer."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from playground.scene.edits import Edit
from playground.scene.scene import Scene
from playground.svm.kernels.limits import MAX_POINTS
from playground.svm.linear import LinearModel
from playground.text import exact, number

HOPELESS_ERROR_RATE = 0.2


class Offer(NamedTuple):
    text: str
    edit: Edit


@dataclass(frozen=True)
class Caption:
    text: str
    offers: Sequence[Offer] = ()
    is_trouble: bool = False


SOFTEN = Offer("Use a soft margin", {"op": "set", "name": "margin", "value": "soft"})
ADD_AN_OUTLIER = Offer("Add an outlier", {"op": "add_outlier"})
BALANCE = Offer("Balance the classes", {"op": "set", "name": "class_weight", "value": "balanced"})
STANDARDISE = Offer("Standardise", {"op": "set", "name": "standardise", "value": "on"})


def offer_a_kernel(scene: Scene, at_largest_C: LinearModel | None) -> list[Offer]:
    """Only where even the largest C finds no useful line, and a kernel can take that many points."""
    if at_largest_C is None or len(scene.points) > MAX_POINTS:
        return []
    if at_largest_C.norm and not at_largest_C.errors >= HOPELESS_ERROR_RATE * len(at_largest_C.y) > 1:
        return []
    return [Offer("Try a kernel", {"op": "go", "value": "kernels", "kernel": "rbf"})]


def only_specks(scene: Scene) -> Caption | None:
    """An RBF reaches about 1/√γ. Under a fiftieth of the spread, it falls between the picture's samples."""
    if scene.gamma <= 2_500 * 10.0**scene.gamma_power:
        return None
    gamma = scene.default_gamma
    fitting = Offer(f"Use γ = {number(gamma)}", {"op": "set", "name": "gamma", "value": exact(gamma)})
    text = "γ is far too large for these units: each point marks only a speck, too small to draw."
    return Caption(text, [fitting], is_trouble=True)
