import numpy as np
import pytest

from playground.text import number


@pytest.mark.parametrize(
    ("value", "shown"),
    [
        (0.99999998, "1"),
        (-0.0, "0"),
        (np.float64(-3), "−3"),
        (2**0.5, "1.414"),
        (100, "100"),
        (0.000889, "0.000889"),
        (0.055, "0.055"),
        (-66669.6666, "−66669.667"),
        (7.2727e-7, "7.27×10⁻⁷"),
        (1e10, "10¹⁰"),
        (np.inf, "∞"),
        (None, "—"),
    ],
)
def test_numbers_read_as_on_a_blackboard(value, shown):
    assert number(value) == shown
