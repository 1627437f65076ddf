import jinja2
import pytest

from playground.templating import environment


def typeset(source, **names):
    return environment().from_string(source).render(names)


def test_fractions_sums_and_subscripts_in_the_pictures_colours():
    markup = typeset(r"\(\street{\frac{1}{2}} + \slack{\sum \xi_i} < 1\).")
    assert '<mrow class="street"><mfrac>' in markup
    assert "<mo>∑</mo><msub><mi>ξ</mi><mi>i</mi></msub>" in markup
    assert markup.endswith("<mo>&lt;</mo><mn>1</mn></mrow></math>.</span>")


def test_a_value_stays_text():
    markup = typeset(r"\(x = {{ name }}\) {{ name }}", name=r"<b>\(\frac{1}{2}\)")
    assert markup.count(r"&lt;b&gt;\(\frac{1}{2}\)") == 2


@pytest.mark.parametrize("latex", ["x^", r"\frac{1", r"\nothing x", "{% if x %}"])
def test_a_mistake_is_named(latex):
    with pytest.raises(jinja2.TemplateSyntaxError, match="not LaTeX"):
        typeset(rf"\({latex}\)")
