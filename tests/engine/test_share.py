import html

import numpy as np
import pytest

from playground.engine.share import app_address
from playground.scene.packing import pack, unpack
from playground.scene.points import PointSet
from tests.visitor import Visitor


@pytest.mark.parametrize(
    ("typed", "address"),
    [
        ("my-svm.example", "https://my-svm.example"),
        ("https://host/lessons?v=1", "https://host"),
        ("HTTP://host.example/course/svm/kernels/#top", "http://host.example/course/svm"),
        ("192.168.1.5:8501/", "http://192.168.1.5:8501"),
        ("hall-laptop.local", "http://hall-laptop.local"),
        ("my app", None),
        ("javascript:alert(1)", None),
        ("https://", None),
    ],
)
def test_an_address_as_people_type_it(typed, address):
    assert app_address(typed, ("", "lessons", "kernels")) == address


def test_share_gives_a_link_and_an_embed_or_says_what_is_wrong():
    visitor = Visitor(page="kernels").send(
        {"op": "dialog", "value": "share"}, {"op": "address", "value": "a.example"}
    )
    assert '<iframe src="https://a.example/kernels?embed=true&v=1&' in visitor.text("dialog")
    assert "not a web address" in visitor.send({"op": "address", "value": "a b"}).text("dialog")
    assert "?v=1" not in visitor.text("dialog")


def test_a_link_never_ends_in_punctuation():
    random = np.random.default_rng(0)
    for _ in range(500):
        points = PointSet(random.normal(size=(5, 2)).round(1), [1, 1, -1, -1, 1])
        assert pack(points)[-1].isalnum()
        assert unpack(pack(points)) == points


@pytest.mark.parametrize(
    ("link", "page"),
    [
        *[("dataset=outlier", "play"), ("panel=3d", "play"), ("dataset=rings&n=30&panel=lift", "kernels")],
        *[("dataset=rings&n=30&panel=tune", "kernels"), ("dataset=overlap", "choose_c")],
        *[("dataset=overlap&panel=path", "choose_c"), ("dataset=overlap&panel=roc", "choose_c")],
    ],
)
def test_every_figure_can_be_saved(link, page):
    visitor = Visitor(link, page).send({"op": "dialog", "value": "share"})
    for name in (part.removeprefix("figure:") for part in [*visitor.parts] if part.startswith("figure:")):
        assert f'<option value="{name}"' in visitor.part("slot:dialog")
        saved = visitor.send({"op": "figure", "value": name}, {"op": "download", "value": "png"}).head[
            "download"
        ]
        assert saved["name"] == f"svm-{name}.png"
        assert len(saved["figure"]["data"]) == len(visitor.part(f"figure:{name}")["data"])
        assert "var(" not in str(saved["figure"])


def test_a_saved_canvas_has_the_screens_order_legend_and_notes():
    visitor = Visitor("dataset=overlap&n=500").send({"op": "download", "value": "svg"})
    figure = visitor.head["download"]["figure"]
    names = [trace["name"] for trace in figure["data"]]
    assert names.index("class +1") < names.index("hyperplane")
    note = figure["layout"]["annotations"][0]["text"]
    assert "slack arrows" in note
    legend = " ".join(trace["name"] for trace in figure["data"] if trace["showlegend"])
    assert visitor.text("caption").startswith(html.unescape(f"{legend} {note}"))
