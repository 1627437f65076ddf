"""Markdown with formulas, as HTML or as LaTeX. It may be a stranger's, so it has no HTML, images or links."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import count
from typing import TYPE_CHECKING, Any

import jinja2
from markupsafe import Markup, escape

from playground.latex import as_text, is_harmless
from playground.typeset import typeset

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

_BRACKETS = re.compile(r"`[^`]*`|\\\((.+?)\\\)|\\\[(.+?)\\\]", re.DOTALL)
_NUMBER = re.compile(r"[-+]?[\d.]+")
# Not the digits of x^23 or \frac 12, which TeX takes one at a time.
_WHOLE_TOKEN = re.compile(r"(?<![\w^.])(?<![\^_] )(?<!frac )\d+(?:\.\d+)?", re.ASCII)
_STAND_IN = 9081726354
_AROUND = {
    "paragraph": ("", "\n\n"),
    "heading": ("\\subsubsection*{", "}\n"),
    "em": ("\\emph{", "}"),
    "strong": ("\\textbf{", "}"),
    "bullet_list": ("\\begin{itemize}\n", "\\end{itemize}\n"),
    "ordered_list": ("\\begin{enumerate}\n", "\\end{enumerate}\n"),
    "list_item": ("\\item{} ", ""),
    "thead": ("", "\\hline\n"),
    "tbody": ("", ""),
    "tr": ("{}", "\\\\\n"),
}


def as_html(text: str) -> Markup:
    return Markup(_parser().render(_with_dollars(text)))


def as_latex(text: str) -> str:
    return "".join(_latex(_parser().parse(_with_dollars(text))))


def _with_dollars(text: str) -> str:
    return _BRACKETS.sub(
        lambda found: f"${found[1].strip()}$" if found[1] else f"$${found[2]}$$" if found[2] else found[0],
        text,
    )


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt
    from mdit_py_plugins.dollarmath import dollarmath_plugin

    # LaTeX nests lists only so deep.
    parser = MarkdownIt("zero", {"maxNesting": 7}).enable(
        ["heading", "list", "table", "emphasis", "backticks", "newline", "escape"]
    )
    parser.use(
        dollarmath_plugin, allow_labels=False, allow_space=False, allow_digits=False, double_inline=True
    )
    for kind in ("math_inline", "math_inline_double", "math_block"):
        parser.add_render_rule(kind, _formula)
    parser.add_render_rule("table_open", lambda *_: '<div class="scroll" tabindex="0"><table>')
    parser.add_render_rule("table_close", lambda *_: "</table></div>")
    return parser


def _formula(_: object, tokens: Sequence["Token"], at: int, *__: Any) -> str:
    latex, is_block = tokens[at].content.strip(), tokens[at].type == "math_block"
    markup = _mathml(latex) or f"<code>{escape(latex)}</code>"
    return f'<div class="formula" tabindex="0">{markup}</div>' if is_block else markup


def _mathml(latex: str) -> str:
    """Empty for what cannot be typeset, or should not be."""
    if _NUMBER.fullmatch(latex):  # most of a table, and much quicker so
        return latex.replace("-", "−")
    if str(_STAND_IN) in latex:
        return ""
    # In a drag only the numbers change, so a formula is typeset with stand-ins, and that is remembered.
    numbers, places = _WHOLE_TOKEN.findall(latex), count()
    markup = _typeset(_WHOLE_TOKEN.sub(lambda _: f"{_STAND_IN}{next(places):04}", latex))
    return re.sub(rf"{_STAND_IN}(\d{{4}})", lambda found: numbers[int(found[1])], markup)


@lru_cache(maxsize=2_000)
def _typeset(latex: str) -> str:
    try:
        return typeset(latex) if is_harmless(latex) else ""
    except jinja2.TemplateSyntaxError:
        return ""


def _latex(tokens: Sequence["Token"]) -> Iterator[str]:
    for at, token in enumerate(tokens):
        kind, _, end = token.type.rpartition("_")
        if token.type.startswith("math"):
            latex = " ".join(token.content.split())
            marks = ("\\[", "\\]\n") if token.type == "math_block" else ("\\(", "\\)")
            yield as_text(latex, in_formula=True).join(marks) if _mathml(latex) else as_text(latex)
        elif token.type == "table_open":
            columns = next(count for count, cell in enumerate(tokens[at + 3 :: 3]) if cell.type != "th_open")
            yield "\\fitted{\\begin{tabular}{" + "r" * columns + "}\n"
        elif token.type == "table_close":
            yield "\\end{tabular}}\n\n"
        elif kind in ("th", "td"):
            yield " & " * (end == "close" and tokens[at + 1].type != "tr_close")
        elif kind in _AROUND:
            yield _AROUND[kind][end == "close"]
        elif token.children:
            yield from _latex(token.children)
        elif token.type == "code_inline":
            yield "\\texttt{" + as_text(token.content) + "}"
        else:
            yield {"softbreak": "\n", "hardbreak": "\\newline\n"}.get(token.type, as_text(token.content))
