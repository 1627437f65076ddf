"""The words and symbols that explain themselves on a hover or a tap."""

import re
from functools import cache

from markupsafe import Markup, escape

TERMS = {
    "SVM": "A support vector machine: the boundary between two classes that has the widest street around it.",
    "f": "A point's score: 0 on the boundary and ±1 on the street's edges. Its sign is the predicted class.",
    "w": "The weights in the score f(x) = w·x + b. The shorter w is, the wider the street.",
    "b": "The bias in the score f(x) = w·x + b. It shifts the boundary without turning it.",
    "street": "The band between the dashed lines f = −1 and f = +1. The SVM makes it as wide as it can.",
    "Margin": "A hard margin lets no point into the street. A soft one does, and charges for the slack.",
    "support vector": "A point that holds the fit in place. Only these count in w.",
    "α": "Alpha: how hard a point pushes on the street. It is above 0 only for support vectors.",
    "slack": "How far a point's score falls short of its own edge of the street. Its symbol is ξ.",
    "ξ": "Xi, a point's slack: 0 outside the street, up to 1 inside it, and over 1 on the wrong side.",
    "C": "The price of slack. A small C buys a wide street, and a large C avoids mistakes on these points.",
    "γ": "Gamma: the scale of the kernel. The larger it is, the more tightly the boundary can bend.",
    "ν": "Nu: the largest share of the points that may lie outside the region.",
    "φ": "Phi: up to three features of x1 and x2. The fit is flat among them, and so curved on the canvas.",
    "test error": "The share that the fit gets wrong of the hollow points, which it has never seen.",
    "primal": "The cost of this w and b, never below the optimum. They are scaled to meet a hard margin.",
    "recall": "The share of class +1 that the fit finds.",
    "precision": "Of the points that the fit calls +1, the share that are.",
    "Resample": "Fit 30 other samples: fresh ones from the generator, or these points drawn with repeats.",
}
_KNOWN = r"\b(street|support vector|slack|SVM|[fαξγνC])s?\b"


@cache
def term(name: str, shown: str = "") -> Markup:
    return Markup('<span class="term" data-meaning="{}">{}</span>').format(TERMS[name], shown or name)


def explained(text: str, *names: str) -> Markup:
    """With each term in it marked. The user's own `names` hold none."""
    pattern = "|".join([*(re.escape(escape(name)) for name in names), _KNOWN])
    return Markup(
        re.sub(pattern, lambda found: term(found[1], found[0]) if found[1] else found[0], escape(text))
    )
