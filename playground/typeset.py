r"""Formulas in templates: \( LaTeX \) becomes MathML, which browsers lay out by themselves.

That happens once, when the template is compiled. A {{ value }} inside is filled in and escaped afterwards
like any other, so it costs a drag nothing and is never read as LaTeX.
"""

import html
import re
from xml.etree import ElementTree

import jinja2
from jinja2.ext import Extension

_FORMULA = re.compile(r"\\\((.+?)\\\)([.,;:?!)]*)", re.DOTALL)
_VALUE = re.compile(r"\{\{(?![{\\]).+?\}\}", re.DOTALL)
_COLOUR = re.compile(r"\\(plus|minus|street|slack|own|rival|faint|strong)\b")
_BEFORE_A_SIGN = {*"=<>≤≥≈+−×·(,["}


class Formulas(Extension):
    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        if "\\(" in _FORMULA.sub("", source):
            raise jinja2.TemplateSyntaxError(r"a formula that opens with \( has no \)", 1)
        return _FORMULA.sub(_with_its_punctuation, source)


def _with_its_punctuation(found: re.Match[str]) -> str:
    values = _VALUE.findall(found[1])
    places = iter(range(len(values)))
    bare = _COLOUR.sub(r"\\class{\1}", _VALUE.sub(lambda _: rf"{{\text{{@{next(places)}}}}}", found[1]))
    math = re.sub(r">@(\d+)<", lambda place: f">{values[int(place[1])]}<", typeset(bare, found[1]))
    return f'<span class="unbroken">{math}{found[2]}</span>' if found[2] else math


def typeset(bare: str, latex: str = "") -> str:
    """MathML. `latex` is the formula as its author wrote it, for the message if it has a mistake."""
    from latex2mathml.converter import convert_to_element  # compiled templates start without it

    mistake = jinja2.TemplateSyntaxError(f"the formula “{latex}” is not LaTeX that can be typeset", 1)
    try:
        math = convert_to_element(bare)
    except Exception as error:  # the library's errors have no common base
        raise mistake from error
    for node in math.iter():
        node.text = html.unescape(node.text or "")
        if node.tag == "mtext" and node.text.startswith("@"):
            node.tag = "mn"
    has_unknown_command = "\\" in "".join(math.itertext())
    if has_unknown_command or "{%" in latex or bare.count("{") != bare.count("}"):
        raise mistake
    _space_as_TeX_does(math)
    math.attrib.clear()
    return ElementTree.tostring(math, "unicode", short_empty_elements=False)


def _space_as_TeX_does(math: ElementTree.Element) -> None:
    """MathML goes by an operator's place in its row, and so would set the − of x = −1 as a subtraction."""
    for row in math.iter():
        for before, node in zip([None, *row], row, strict=False):
            is_sign = node.text in ("+", "−") and before is not None and before.text in _BEFORE_A_SIGN
            is_bar = node.text in ("|", "‖")
            # A sign, a bar, a slash, a function's name, and the braced comma of 10{,}000.
            if node.tag == "mo" and (
                is_sign or is_bar or node.text == "/" or (node.text or "").isalpha() or len(row) == 1
            ):
                node.attrib |= {"lspace": "0", "rspace": "0"}
            elif node.text == "·":
                node.attrib |= {"lspace": "0.1em", "rspace": "0.1em"}
            if is_bar and node.get("fence") != "true":
                node.set("stretchy", "false")
