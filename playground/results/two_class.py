"""What a straight and a curved boundary between two classes have in common."""

from typing import Any

import numpy as np

from playground.arrays import Floats, Ints
from playground.results.caption import BALANCE, Caption, offer_a_kernel
from playground.results.result import Result
from playground.scene.measures import Judged, Probe
from playground.scene.scene import Scene
from playground.scene.weights import EQUAL
from playground.svm.linear import LinearModel
from playground.svm.model import Model, hinge
from playground.svm.validation import Scored
from playground.text import count


class TwoClassResult(Result):
    model: Model
    _tested: tuple[str, Scored] | None = None
    """The last test points' digest and scores. A result outlasts many frames."""

    def judged(self, scene: Scene) -> Judged:
        test, tested = scene.test_points, self._tested
        if len(test) and (tested is None or tested[0] != test.digest):
            tested = self._tested = test.digest, Scored(self.model.decision_function(test.X), test.y)
        return Judged(Scored(self.model.scores, self.model.y), tested[1] if tested and len(test) else None)

    @property
    def margins(self) -> Floats:
        return self.model.functional_margin

    @property
    def alpha(self) -> Floats:
        return self.model.alpha

    def probe(self, x: Floats) -> Probe:
        return Probe(x, float(self.model.decision_function([x])[0]))

    def hover_columns(self) -> dict[str, Floats]:
        return (
            margin_columns(self.margins, self.model.y)
            | {"α": self.alpha}
            | ({} if self.model.weights is None else {"weight": self.model.weights})
        )

    def csv_columns(self) -> dict[str, list[Any]]:
        model = self.model
        columns = {"score": model.scores, "slack": model.slack, "alpha": model.alpha, "role": model.roles}
        return {name: values.tolist() for name, values in columns.items()}

    def coefficients(self) -> dict[str, Any]:
        return {"w": None, "b": self.model.b}

    def summary(self, scene: Scene) -> str:
        if not self.model.norm:
            return "w = 0, so no boundary"
        errors = self.judged(scene).errors or mistakes(self.margins)
        return f"{count(len(self.model.support), 'support vector')}, {errors}"

    def _describe(
        self, scene: Scene, street: str, at_largest_C: LinearModel | None = None, frozen: bool = False
    ) -> Caption:
        model, offers = self.model, offer_a_kernel(scene, at_largest_C)
        if not model.norm:
            text = "The best w is 0, so there is no boundary: any slope would cost more than it saves."
            return Caption(text, offers, is_trouble=True)
        if model.scores.min() > 0 or model.scores.max() < 0:
            few, many = sorted(scene.points.class_sizes)
            is_lopsided = many >= 2 * few and scene.class_weight == EQUAL
            winner = scene.class_name(int(np.sign(model.scores[0])))
            return Caption(
                f"Every point is given to {winner}, so {model.errors:,} of {len(model.y):,} are wrong.",
                [BALANCE] if is_lopsided else offers,
            )
        return Caption(_who_pays(model, street, frozen), offers)


def margin_columns(margins: Floats, y: Ints) -> dict[str, Floats]:
    return {"score f(x)": margins * y, "margin y·f(x)": margins, "ξ": hinge(margins)}


def mistakes(margins: Floats) -> str:
    """A point on the boundary is no error, but it is not right either."""
    ties = np.count_nonzero(margins == 0)
    return count(int((margins < 0).sum()), "error") + f" and {ties:,} undecided" * bool(ties)


def _who_pays(model: Model, street: str, frozen: bool) -> str:
    paid = model.counted_slack
    violators, errors = int(np.count_nonzero(paid)), int(np.count_nonzero(paid[model.functional_margin < 0]))
    if model.C is None:
        return f"The widest empty {street}, held in place by {count(len(model.support), 'support vector')}."
    if not violators:
        return f"The {street}. At this C no point pays slack, so this is also the hard margin."
    ending = ", and a larger C would not move it" if frozen else ""
    if violators == 1:
        return f"The {street}; 1 point{', on the wrong side,' * errors} pays slack{ending}."
    wrong = f"{errors:,}" if errors else "none"
    return f"The {street}; {violators:,} points pay slack, {wrong} of them on the wrong side{ending}."
