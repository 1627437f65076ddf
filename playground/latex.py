"""Users' text and formulas in LaTeX, where they must stay text and formulas."""

import re
import unicodedata

_GREEK = "αβγδεζηθκμνξπρστφχψωΓΔΘΞΠΣΦΨΩ"
_NAMES = {
    letter: name.capitalize() if letter.isupper() else name
    for letter in _GREEK
    for name in [unicodedata.name(letter).split()[-1].lower()]
}
_NAMES |= {"λ": "lambda", "≤": "le", "≥": "ge", "≠": "ne", "≈": "approx", "×": "times", "·": "cdot"}
_NAMES |= {"±": "pm", "∞": "infty", "√": "surd", "→": "to", "∈": "in", "∑": "sum", "′": "prime"}
_NAMES |= {"⊤": "top", "✓": "checkmark", "⇒": "Rightarrow", "⟨": "langle", "⟩": "rangle", "∂": "partial"}
_SYMBOLS = {letter: f"\\{name} " for letter, name in _NAMES.items()} | {
    "−": "-",
    "‖": "\\|",
    "ℝ": "\\mathbb{R}",
}
_MORE = """frac dfrac tfrac sqrt left right leq geq neq lVert rVert lvert rvert langle rangle top dots ldots
cdots vdots quad qquad text mathrm mathbf mathit mathcal mathbb boldsymbol operatorname hat bar tilde vec
overline min max exp log ln sin cos tanh arg prod int partial nabla forall exists notin subset subseteq cup
cap mid perp ast star circ mapsto rightarrow Rightarrow Leftrightarrow iff implies varepsilon varphi ell
equiv sim propto displaystyle"""
_COMMANDS = {*_NAMES.values(), *_MORE.split(), *"|,;!{} %"}
_LOW_OR_HIGH = "([₀-₉₊₋ᵢⱼₖₙ]+)|([⁰¹²³⁴-⁹⁻ᵀⁿ]+)"
# Underscores and the like in words, and a fraction with one part.
_WILL_NOT_COMPILE = re.compile(r"\\text\{[^}]*[_^\\]|frac\s*\{(?:[^{}]|\{[^{}]*\})*\}\s*(?:$|[}^_])")
_MATRIX = re.compile(r"\\begin\{([pbv]?matrix|cases)\}((?:(?!\\begin).)*?)\\end\{\1\}", re.DOTALL)
_SPELLED = {"\\": "backslash", "^": "asciicircum", "~": "asciitilde", "<": "less", ">": "greater", "|": "bar"}
_SPECIAL = {letter: f"\\{letter}" for letter in "#$%&_{}"}
_SPECIAL |= {letter: f"\\text{name}{{}}" for letter, name in _SPELLED.items()}


def is_harmless(formula: str) -> bool:
    """Only mathematics: nothing that reads a file, defines a command, styles a page or leaves the formula."""
    rest = _MATRIX.sub(lambda found: re.sub(r"&|\\\\", " ", found[2]), formula)
    commands = re.findall(r"\\([A-Za-z]+|.|$)", rest, re.DOTALL)
    bare, depth = re.sub(r"\\.", "", rest), 0
    for letter in bare:
        if (depth := depth + (letter == "{") - (letter == "}")) not in range(20):
            return False
    if _WILL_NOT_COMPILE.search(formula) or not all(
        letter.isascii() or letter in _SYMBOLS
        for letter in re.sub(rf"{_LOW_OR_HIGH}|\\text\{{[^}}]*", "", formula)
    ):
        return False
    return set(commands) <= _COMMANDS and not depth and not re.search(r"[$%#&]|\^\^", bare)


def as_text(text: str, in_formula: bool = False) -> str:
    """pdfLaTeX knows neither Greek letters nor signs, so those become commands, or else their names."""

    def written(found: re.Match[str]) -> str:
        part = found[0]
        if found[1] or found[2]:
            math = (
                ("_" if found[1] else "^") + "{" + unicodedata.normalize("NFKC", part).replace("−", "-") + "}"
            )
            return f"\\ensuremath{{{math}}}"
        if part in _SYMBOLS:
            return f"\\ensuremath{{{_SYMBOLS[part]}}}"
        if ord(part) > 0xFF and unicodedata.category(part).startswith("S") and part != "€":
            return f"\\mbox{{[{unicodedata.name(part, 'symbol').lower()}]}}"
        return " " if not part.isprintable() else part if in_formula else _SPECIAL.get(part, part)

    return re.sub(rf"{_LOW_OR_HIGH}|[^A-Za-z0-9 ]", written, text)
