"""One plain sentence on what the picture shows, and the next step where there is no ordinary answer."""

from dataclasses import dataclass, field, replace

import numpy as np

from playground.scene.edits import Edit
from playground.scene.facts import Facts
from playground.scene.scene import Scene
from playground.svm.linear import LinearModel
from playground.svm.model import Model
from playground.text import count, number, vector

HOPELESS_ERROR_RATE = 0.2
SOFTEN = ("Use a soft margin", {"op": "set", "name": "margin", "value": "soft"})
STANDARDISE = ("Standardise", {"op": "set", "name": "standardise", "value": "on"})
TO_KERNELS = ("Try a kernel", {"op": "go", "value": "kernels"})


@dataclass(frozen=True)
class Sentence:
    text: str
    offers: list[tuple[str, Edit]] = field(default_factory=list)
    is_trouble: bool = False


def describe(facts: Facts, limit: LinearModel | None, page: str) -> Sentence:
    """`limit` is the linear fit at the largest C, where that is known."""
    sentence = _describe(facts, limit, may_leave=page == "play")
    # A lesson says what to do next itself.
    return replace(sentence, offers=[]) if page == "lessons" else sentence


def _describe(facts: Facts, limit: LinearModel | None, may_leave: bool) -> Sentence:
    scene, outcome = facts.scene, facts.outcome
    hopeless = limit is not None and (not limit.norm or limit.errors >= HOPELESS_ERROR_RATE * facts.n > 1)
    onward: list[tuple[str, Edit]] = [TO_KERNELS] if hopeless and may_leave else []
    if "fit" not in scene.show:
        return _without_fit(facts)
    if outcome.failure:
        fixes = [*[STANDARDISE] * (not scene.standardise), *[SOFTEN] * (scene.effective_C is None)]
        return Sentence(f"No fit is drawn. {outcome.failure}", [*fixes], is_trouble=True)
    if facts.kernel in ("rbf", "one-class") and (facts.fit or facts.region) and _only_specks(scene):
        text = "γ is far too large for these units: each point marks only a speck, too small to draw."
        gamma = f"1e{scene.gamma_power}"
        fitting = (f"Use γ = {number(float(gamma))}", {"op": "set", "name": "gamma", "value": gamma})
        return Sentence(text, [*[STANDARDISE] * (not scene.standardise), fitting], is_trouble=True)
    if facts.region:
        outside = count(int(facts.region.outside.sum()), "point")
        return Sentence(
            f"Labels are ignored: the region wraps the bulk of the points and leaves {outside} outside."
        )
    if facts.witness:
        return Sentence(_why_not_separable(facts), [SOFTEN, *onward], is_trouble=True)
    if facts.fit is None:
        return _too_few(facts)
    if not facts.fit.norm:
        text = "The best w is 0, so there is no line: any slope would cost more than it saves."
        return Sentence(text, onward, is_trouble=True)
    frozen = limit is not None and outcome.linear is not None and np.array_equal(limit.w, outcome.linear.w)
    return Sentence(_fitted(facts.fit, outcome.linear is not None, frozen), onward)


def _only_specks(scene: Scene) -> bool:
    """An RBF reaches about 1/√γ. Under a fiftieth of the spread, it falls between the picture's samples."""
    return scene.gamma > 2_500 * 10.0**scene.gamma_power


def _fitted(model: Model, straight: bool, frozen: bool) -> str:
    street = f"street is {number(model.margin_width)} wide" if straight else "street follows a curve"
    violators = int(np.count_nonzero(model.slack))
    if model.C is None:
        return f"The widest empty {street}, held in place by {count(len(model.support), 'support vector')}."
    if not violators:
        return f"The {street}. At this C no point pays slack, so this is also the hard margin."
    ending = ", and a larger C would change nothing" if frozen else ""
    if violators == 1:
        return f"The {street}; 1 point{', on the wrong side,' * model.errors} pays slack{ending}."
    wrong = f"{model.errors:,}" if model.errors else "none"
    return f"The {street}; {violators:,} points pay slack, {wrong} of them on the wrong side{ending}."


def _why_not_separable(facts: Facts) -> str:
    assert facts.witness is not None
    rows, point = facts.witness.indices, facts.witness.point
    boundary = "line" if facts.kernel == "linear" else "curve of this kernel"
    if not np.isfinite(point).all():
        reason = f"none can split the {len(rows)} boxed points, though a higher degree might"
    elif len(rows) == 2:
        reason = f"the point {vector(point)} is in both"
    elif (labels := facts.y[rows]).sum() == 0:
        reason = f"a segment of one class crosses a segment of the other at {vector(point)}"
    else:
        lone = -int(np.sign(labels.sum()))
        others = "between two" if len(rows) == 3 else "inside a triangle of"
        names = facts.scene.class_name(lone), facts.scene.class_name(-lone)
        reason = f"the {names[0]} point at {vector(point)} lies {others} {names[1]} points"
    return f"No {boundary} separates the classes: {reason}."


def _too_few(facts: Facts) -> Sentence:
    if not facts.n:
        start = ("Load the worked example", {"op": "load", "value": "worked-example"})
        return Sentence("The canvas is empty: click or tap to add points of both classes.", [start])
    missing = -int(facts.y[0])
    pick = (f"Pick {facts.scene.class_name(missing)}", {"op": "pick", "value": missing})
    return Sentence(
        f"There is only one class so far: add a {facts.scene.class_name(missing)} point to get a boundary.",
        [pick],
    )


def _without_fit(facts: Facts) -> Sentence:
    own = facts.own
    if own is None:
        return Sentence(f"{count(facts.n, 'point')}, with no fit shown.")
    if not own.line.is_drawable:
        return Sentence("Your w is 0, so there is no line: type another w to get it back.", is_trouble=True)
    wrong = f", with {count(own.errors, 'point')} on the wrong side" if facts.n else ""
    return Sentence(f"Your line has w = {vector(own.w)} and b = {number(own.b)}{wrong}.")
