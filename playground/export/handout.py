"""Questions, figures and worked solutions as one LaTeX document."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from playground import markdown
from playground.export.notation import Notation
from playground.export.solution import solution_of
from playground.export.tikz import tikz
from playground.latex import as_text
from playground.results.analysis import MAX_NAMED, Analysis
from playground.results.of_model import analysis_of
from playground.scene.scene import Scene
from playground.scene.settings import read_setting
from playground.svm.kernels import KernelModel
from playground.svm.linear import LinearModel

_PREAMBLE = r"""% Compile with pdflatex. For another alphabet, use lualatex and set a font that has it.
\documentclass[11pt]{article}
\usepackage[margin=2.2cm]{geometry}
\usepackage{amsmath,amssymb,graphicx,tikz}
\setlength{\parindent}{0pt}\setlength{\parskip}{0.5em}\renewcommand{\arraystretch}{1.25}\sloppy
\newsavebox{\held}
\newcommand{\fitted}[1]{\sbox{\held}{#1}%
  \centerline{\ifdim\wd\held>\linewidth\resizebox{\linewidth}{!}{\usebox{\held}}\else\usebox{\held}\fi}}
\begin{document}
"""


class Question(NamedTuple):
    title: str
    text: str
    """Markdown."""
    analysis: Analysis
    answer: str = ""
    """Markdown, to go before the worked solution."""


def handout(questions: Sequence[Question], with_solutions: bool) -> str:
    """The solutions follow all the questions. A scene that comes up again is worked only once."""
    titles = [f"{at}. " * (len(questions) > 1) + as_text(one.title) for at, one in enumerate(questions, 1)]
    parts = [
        _page(title, f"{one.text}\n\n{givens(one.analysis.scene)}", _shown(one.analysis, {"hinge"}))
        + "\\filbreak\n"
        for title, one in zip(titles, questions, strict=True)
    ]
    worked: dict[object, int] = {}
    for at, (title, one) in enumerate(zip(titles, questions if with_solutions else (), strict=False), 1):
        scene, solved = one.analysis.scene, _shown(one.analysis, {"fit", "arrows"}, "solution")
        if (first := worked.setdefault((scene.problem, scene.names), at)) == at:
            working = markdown.as_latex(solution_of(solved))
            parts.append("\\clearpage\n" + _page(f"{title}: solution", one.answer, solved) + working)
        else:
            reference = markdown.as_latex(f"{one.answer} The working is that of solution {first}.")
            parts.append(f"\\section*{{{title}: solution}}\n{reference}")
    return _PREAMBLE + "".join(parts) + "\\end{document}\n"


def usual_question(analysis: Analysis) -> Question:
    scene = analysis.scene
    if scene.kernel in ("rbf", "poly") or (scene.kernel == "lifted" and len(scene.features) == 3):
        asked = r"Write down the dual and its Gram matrix. Find the $\alpha_i$ and the score $f(x)$."
    else:
        asked = r"Find $w$, $b$, the width of the street, the support vectors and their $\alpha_i$"
        asked += r", and each slack $\xi_i$." if scene.effective_C else ", or show that there is no solution."
    return Question("A support vector machine", asked, analysis)


def _page(title: str, text: str, analysis: Analysis) -> str:
    figure = f"\\begin{{center}}\n{tikz(analysis)}\n\\end{{center}}\n"
    return f"\\section*{{{title}}}\n{markdown.as_latex(text)}{figure}"


def _shown(analysis: Analysis, layers: set[str], panel: str = "") -> Analysis:
    """With its points named, and without the user's own lines."""
    scene = analysis.scene
    plain = replace(
        scene, show=frozenset(layers), panel=panel, line=None, pin=None, names=scene.names or "numbers"
    )
    return Analysis(plain, analysis.result)


def givens(scene: Scene) -> str:
    """The settings and the points, in Markdown."""
    say = Notation(scene.names, fractions=True)
    margin = f"a soft margin with $C = {say.given(scene.C)}$" if scene.effective_C else "a hard margin"
    kernel = f" and the kernel $K(x, z) = {say.kernel(scene)}$" if scene.kernel in ("rbf", "poly") else ""
    kernel = f" and the features `({scene.features.text})`" if scene.kernel == "lifted" else kernel
    text = f"Use {margin}{kernel}{', on standardised points' * scene.standardise}."
    if (features := scene.problem.features) and features.has_landmark:
        units = ", in those units" * scene.standardise
        text += f" `d` is the distance to ${say.vector(features.landmark or (0, 0))}${units}."
    minus, plus = scene.problem.class_weights
    if not minus == plus == 1:
        text += f" Class $+1$ has the weight ${say.number(plus)}$, and class $-1$ has ${say.number(minus)}$."
    if weighed := scene.weighed:
        counted = (
            f"${say.vector(scene.typed(scene.points.X[row]))}$ counts ${say.given(weight)}$ times"
            for row, weight in weighed.items()
        )
        text += (
            f" {', '.join(counted)}."
            if len(weighed) <= MAX_NAMED
            else " Many points have weights of their own."
        )
    text += " Hollow points are for testing only." * bool(len(scene.test_points))
    for label, shape in ((1, "circles"), (-1, "diamonds")):
        rows = np.flatnonzero(scene.points.y == label).tolist() if len(scene.points) <= MAX_NAMED else []
        places = (map(say.given, scene.typed(scene.points.X[row])) for row in rows)
        listed = ", ".join(
            f"${say.point(row)} = ({x}, {y})$" for row, (x, y) in zip(rows, places, strict=True)
        )
        text += f"\n\nClass ${label:+d}$ ({shape}): {listed or 'as in the picture'}."
    return text


@dataclass(frozen=True, repr=False)
class WorkedSolution:
    """It shows itself in a notebook."""

    markdown: str
    latex: str
    """A whole document: the question, the figure and the solution."""

    def _repr_html_(self) -> str:
        return str(markdown.as_html(self.markdown))

    def __repr__(self) -> str:
        return self.markdown


def worked_solution(
    model: LinearModel | KernelModel, names: str = "numbers", *, fractions: bool = True
) -> WorkedSolution:
    """How a model from `fit` or `fit_kernel` is found by hand. `names` is "numbers" or "letters"."""
    if not isinstance(model, LinearModel | KernelModel):
        raise ValueError(
            f"model must come from fit, fit_kernel or fit_lifted, not be a {type(model).__name__}."
        )
    analysis = analysis_of(model, names=read_setting("names", names), fractions=fractions)
    return WorkedSolution(solution_of(analysis), handout([usual_question(analysis)], with_solutions=True))
