import gzip
from importlib.resources import files

from playground.ui.canvas.files import packed_plotly


def test_plotly_gains_one_pair_of_brackets_and_nothing_else():
    shipped = files("plotly").joinpath("package_data/plotly.min.js").read_bytes()
    served = gzip.decompress(packed_plotly())
    assert len(served) == len(shipped) + 2
    assert served.translate(None, b"()") == shipped.translate(None, b"()")
