"""What a straight and a curved boundary between two classes have in common."""

from typing import Any

import numpy as np

from playground.arrays import Floats, Ints
from playground.results.caption import Caption, offer_a_kernel
from playground.results.result import Result
from playground.scene.measures import Probe
from playground.svm.linear import LinearModel
from playground.svm.model import Model, hinge
from playground.text import count


class TwoClassResult(Result):
    model: Model

    @property
    def margins(self) -> Floats:
        return self.model.functional_margin

    @property
    def alpha(self) -> Floats:
        return self.model.alpha

    def probe(self, x: Floats) -> Probe:
        return Probe(x, float(self.model.decision_function([x])[0]))

    def hover_columns(self) -> dict[str, Floats]:
        return margin_columns(self.margins, self.model.y) | {"α": self.alpha}

    def csv_columns(self) -> dict[str, list[Any]]:
        model = self.model
        columns = {"score": model.scores, "slack": model.slack, "alpha": model.alpha, "role": model.roles}
        return {name: values.tolist() for name, values in columns.items()}

    def coefficients(self) -> dict[str, Any]:
        return {"w": None, "b": self.model.b}

    def _describe(
        self, street: str, at_largest_C: LinearModel | None = None, frozen: bool = False
    ) -> Caption:
        if not self.model.norm:
            text = "The best w is 0, so there is no line: any slope would cost more than it saves."
            return Caption(text, offer_a_kernel(at_largest_C), is_trouble=True)
        return Caption(_who_pays(self.model, street, frozen), offer_a_kernel(at_largest_C))


def margin_columns(margins: Floats, y: Ints) -> dict[str, Floats]:
    return {"score f(x)": margins * y, "margin y·f(x)": margins, "ξ": hinge(margins)}


def _who_pays(model: Model, street: str, frozen: bool) -> str:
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
