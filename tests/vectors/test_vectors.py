"""Logic that exists in both languages. tests/web/vectors_test.js holds the JavaScript to the same files."""

import json
from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest

from playground.figures.builder import binary
from playground.figures.theme import in_palette
from playground.scene.edits import apply
from playground.scene.points import PointSet
from playground.scene.scene import Scene
from playground.scene.values import SceneError
from playground.scene.view import View
from playground.text import number


def vectors(name):
    return pytest.mark.parametrize("case", json.loads(Path(__file__).with_name(f"{name}.json").read_bytes()))


@vectors("numbers")
def test_numbers_read_as_on_a_blackboard(case):
    assert number(float(case[0])) == case[1]


@vectors("edits")
def test_edits_that_the_browser_predicts(case):
    rows = np.array(case["before"])
    scene = Scene(PointSet(rows[:, :2], rows[:, 2]))
    with suppress(SceneError):
        scene = apply(scene, case["edit"])
    assert np.c_[scene.points.X, scene.points.y].tolist() == case["after"]


@vectors("views")
def test_what_a_view_shows(case):
    assert View(*case["view"]).filling(np.divide(*case["size"]))[:4] == pytest.approx(case["shown"])


@vectors("arrays")
def test_arrays_as_base64(case):
    assert binary(case["values"], case["dtype"])["bdata"] == case["bdata"]


@vectors("colours")
def test_colours_by_name(case):
    assert json.loads(in_palette(json.dumps(case["figure"]), case["palette"])) == case["resolved"]
