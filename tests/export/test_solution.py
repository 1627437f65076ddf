import re
import shutil
import subprocess

import pytest

from playground import fit, fit_kernel, fit_one_class, markdown, worked_solution
from playground.data.datasets import DATASETS
from playground.typeset import typeset
from tests.reference import OUTLIER_X, OUTLIER_Y
from tests.visitor import Visitor

NASTY = "x=%5Cinput%7B/etc/passwd%7D%25%26_%5E&y=Gr%C3%B6%C3%9Fe+%CE%B1%E2%82%81+%5D%23"
SCENES = [
    f"dataset={name}&{more}"
    for name in DATASETS
    for more in ("margin=hard", "C=0.01", "C=2/3&standardise=on")
]
HOSTILE = [
    "<script>alert(1)</script> <img src=x onerror=alert(1)>",
    "![a](http://elsewhere/a.png) [a](javascript:alert(1)) <http://elsewhere>",
    r"$\href{javascript:alert(1)}{a}$ $\style{position:fixed}{a}$ $\class{frame}{a}$ $\text{<b>&lt;i&gt;}$",
    r"$\input{/etc/passwd}$ $^^5cinput{a}$ $\newcommand{\a}{\a\a}\a$ $}\end{document}{$ $a % b$ \input{a}",
]


def solution(query, page="play"):
    return Visitor(query + "&panel=solution", page).text("panel")


def compiled(latex, folder):
    if not shutil.which("pdflatex"):
        pytest.skip("pdflatex is not installed")
    (folder / "a.tex").write_text(latex, encoding="utf-8")
    run = subprocess.run(
        ["pdflatex", "-halt-on-error", "-interaction=batchmode", "a.tex"], cwd=folder, check=False
    )
    log = (folder / "a.log").read_text(errors="replace")
    assert run.returncode == 0, log[-1_500:]
    return log


def test_the_outlier_is_worked_as_on_paper():
    text = worked_solution(fit(OUTLIER_X, OUTLIER_Y)).markdown
    for part in (
        r"$2w_1 + 3w_2 + b \ge 1 - \xi_{2}$",
        r"- $5\alpha_{2}$ ${} + 5\alpha_{3}$ ${} - 2\alpha_{8}$ ${} + b$ ${} - 1$ ${} = -1$",
        r"$\alpha_{8} = \frac{7}{9}$",
        r"\frac{3\sqrt{2}}{2} \approx 2.121",
        r"\frac{32}{9} - \frac{4}{9}$ ${} = \frac{28}{9}",
    ):
        assert part in text
    assert "rounded" not in text


def test_the_gram_matrix_of_a_textbook_case():
    text = worked_solution(fit([[0, 0], [2, 2], [2, 0]], [-1, -1, 1], None), "letters").markdown
    assert "| $\\text{B}$ | $0$ | $8$ | $4$ |\n| $\\text{C}$ | $0$ | $4$ | $4$ |" in text


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ("dataset=outlier&C=0.01", "is not unique. Every value from −1.055 to −1"),
        ("dataset=xor", "so there is no boundary"),
        ("dataset=empty&margin=hard&add=0,0,1;1,0,1;0,2,-1;1,2,-1", "is not unique: many solutions"),
        ("dataset=empty&margin=hard&add=0,0,1;1,0,1;0,2,-1;-1,2,-1", "only one keeps to the bounds"),
        ("dataset=empty&margin=hard&add=0,0,1;3,0,1;1,0,-1", "p = 2/3x1 + 1/3x2"),
        ("dataset=empty&C=1&add=0,0,1;1e-200,0,-1", "The check"),
        ("dataset=empty&margin=hard&add=0,0,1;1,0,-1;1.0001,3,-1", "1.0002 0 beyond"),
        ("dataset=separable", "Of the 40 points, only the"),
        ("dataset=overlap&n=5000", "this is a summary"),
        ("dataset=outlier&fractions=off", "Decimals are rounded"),
        ("dataset=outlier&show=arrows", "hidden with the fit"),
    ],
)
def test_it_says_what_is_special(query, words):
    assert words in solution(query)


@pytest.mark.parametrize("page", ["play", "kernels"])
def test_every_formula_of_every_data_set_is_typeset(page):
    for query in SCENES:
        markup = Visitor(f"{query}&panel=solution&probe=1,1", page).part("slot:panel")
        assert not re.search(r"<code>|\$|\|-|\\", markup), query


def test_a_kernels_terms_add_up_to_the_probes_score():
    link = "dataset=xor&margin=hard&kernel=poly&degree=2&probe=2,3"
    assert "9 1 1" in (text := solution(link, "kernels"))
    assert "0.125 36 4.5" in text
    assert "singular" not in text
    assert "singular" in solution(link + "&add=1,1,1", "kernels")
    assert "b 0 sum 6" in Visitor(link + "&panel=probe", "kernels").text("panel")


def test_the_screen_has_fractions_until_they_are_turned_off():
    visitor = Visitor("dataset=outlier&C=2/3&panel=points")
    assert "w = (2/3, 2/3) ≈ (0.667, 0.667) b = −7/3 ≈ −2.333" in visitor.text("readouts")
    assert "3√2/2 ≈ 2.121" in visitor.text("readouts")
    assert "C=2/3&" in visitor.part("link")
    assert 'value="2/3"' in visitor.part("slot:controls")
    assert "w = (0.667, 0.667) b = −2.333" in visitor.set(fractions="off").text("readouts")
    assert "2/3" not in Visitor(f"dataset=outlier&C={2 / 3}").text("readouts")


def test_a_typed_third_stays_a_third():
    visitor = Visitor("dataset=empty&margin=hard&add=0,0,-1", "data")
    visitor.send({"op": "append", "x": "2/3", "y": "0", "label": 1})
    assert "w = (3, 0)" in visitor.text("readouts")
    assert 'value="2/3"' in visitor.part("slot:panel")
    saved = visitor.send({"op": "download", "value": "scene"}).head["download"]["text"]
    assert Visitor("", "data").upload(saved.encode()).scene.problem == visitor.scene.problem
    assert not visitor.send({"op": "undo"}).scene.exactly


def test_points_carry_their_names():
    assert {"A", "I"} <= Visitor("dataset=outlier&names=letters").labels.keys()
    assert {"x1", "x9"} <= Visitor("dataset=outlier&panel=solution").labels.keys()


@pytest.mark.parametrize(
    ("query", "page"),
    [
        ("dataset=outlier&names=letters&" + NASTY, "play"),
        ("dataset=outlier&margin=hard", "play"),
        ("dataset=overlap&n=5000&standardise=on", "play"),
        ("dataset=loans&probe=50,0.5", "play"),
        ("dataset=xor&probe=1,2", "kernels"),
    ],
)
def test_handouts_compile(query, page, tmp_path):
    visitor = Visitor(query, page).send({"op": "download", "value": "handout"})
    assert "Overfull" not in compiled(visitor.head["download"]["text"], tmp_path)


def test_the_switch_leaves_the_solution_out():
    visitor = Visitor("dataset=outlier")
    latex = visitor.send(
        {"op": "with_solutions", "value": "off"}, {"op": "download", "value": "handout"}
    ).head["download"]["text"]
    assert "(2.5, 2.5)" in latex
    assert not re.search("solution|dashed|frac", latex)


@pytest.mark.parametrize("text", HOSTILE)
def test_a_strangers_text_stays_text(text):
    assert set(re.findall(r"<(\w+)", markdown.as_html(text))) <= {"p", "code", "math", "mrow", "mtext"}
    assert not re.search(r"<\w+ ", markdown.as_html(text))
    assert not re.search(r"\\(input|href|newcommand|end)|\^\^|[^\\]%", markdown.as_latex(text))


def test_markdown_compiles(tmp_path):
    text = "# α ≤ 1\n*a* **b** `c_d` \\(x^2\\) $ξ₁ ≥ 0$ 5$ & 6$\n\n"
    text += "1. [one]\n   - two\n\n|a|b|\n|-|-|\n|[1]|2|\n\n"
    text += "$$\\begin{pmatrix}1 & 2\\\\3 & 4\\end{pmatrix}$$\n\n" + "\n\n".join(HOSTILE)
    text += "\n\n✓ ☃ αᵢ ℝ² $w^⊤x$ $\\text{a_b}$ $é$ $\\frac{a}$\n\n- - - - - a"
    assert "<mtable" in markdown.as_html(text)
    whole = worked_solution(fit(OUTLIER_X, OUTLIER_Y)).latex
    assert "Output written" in compiled(whole.replace("\\clearpage", markdown.as_latex(text)), tmp_path)


@pytest.mark.parametrize(
    "latex", [r"\frac12 + \frac 34", "x^23_1", r"\sqrt[3]{2.5} - x^{7}_{8}", r"\text{A 12}"]
)
def test_stand_ins_for_numbers_change_no_formula(latex):
    assert markdown.as_html(f"${latex}$") == f"<p>{typeset(latex)}</p>\n"


def test_in_a_notebook():
    assert "<math>" in worked_solution(fit_kernel(OUTLIER_X, OUTLIER_Y))._repr_html_()
    with pytest.raises(ValueError, match="from fit, fit_kernel or"):
        worked_solution(fit_one_class(OUTLIER_X))
