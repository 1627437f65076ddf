import json
import zlib
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from playground.data.datasets import DATASETS
from playground.engine.pages import PAGES
from playground.results.analysis import Analysis
from playground.scene.file import is_scene_file, read_file, write_file
from playground.scene.link import read_link, write_link
from playground.scene.packing import pack, unpack
from playground.scene.points import PointSet
from playground.scene.runs import plan_of, running
from playground.scene.scene import Scene, dataset_scene
from playground.scene.values import SceneError
from playground.steps import finish
from playground.svm.linear import fit
from tests.reference import OUTLIER_X, OUTLIER_Y

# Users have saved links and files like these. They must open in every release: never regenerate them.
SAVED = Path(__file__).with_name("saved")
SAVED_DATASETS = json.loads((SAVED / "version-1-datasets.json").read_text())
SAVED_LINK = (SAVED / "version-1.link").read_text().strip()
SAVED_SCENE = Scene(
    PointSet([*OUTLIER_X, (0.1234567890123456, -0.7)], [*OUTLIER_Y, 1]),
    **{"dataset": "outlier", "edited": True, "x": "Größe", "plus": "yes", "C": 10, "standardise": True},
    **{"kernel": "poly", "gamma": 0.5, "degree": 2, "coef0": 3, "nu": 0.2},
    **{"probe": (1.5, 2), "line": (1, 1, -3), "pivot": (1, 2), "times": 2, "pin": (1, 1, -3, 0)},
    **{"view": (-1, 4, -2, 5, 1.5), "snap": False, "show": {"fit", "w"}, "panel": "pin", "present": True},
)


def test_version_1_link_and_file_open_whole():
    assert read_link(SAVED_LINK) == SAVED_SCENE
    assert read_file((SAVED / "version-1.json").read_bytes()) == replace(SAVED_SCENE, private=True)


def test_version_1_defaults_hold():
    saved = json.loads((SAVED / "version-1-defaults.json").read_text(encoding="utf-8"))
    # Only the Kernels page read the kernel, and it still takes none to mean RBF.
    assert saved.items() <= Scene().with_kernel_or(PAGES["kernels"].chooses_kernel).settings().items()


@pytest.mark.parametrize("name", SAVED_DATASETS)
def test_version_1_data_sets_keep_their_points(name):
    points = read_link(SAVED_DATASETS[name]["link"]).points
    assert zlib.crc32(points.X.tobytes() + points.y.tobytes()) == SAVED_DATASETS[name]["checksum"]


def test_typed_links():
    assert read_link("dataset=worked-example&margin=hard").effective_C is None
    scene = read_link("dataset=overlap&n=500&seed=0&margin=soft&C=10&snap=off&embed=true&utm_source=mail")
    assert (len(scene.points), scene.effective_C, scene.snap) == (500, 10, False)
    assert read_link("c=3").effective_C == 3


@pytest.mark.parametrize("seed", range(5))
def test_separable_clouds_are_separable_at_any_noise(seed):
    assert fit(*DATASETS["separable"].points(300, 5 * seed, seed), None).margin_width > 0.79


def test_100_snapped_points_fit_in_1000_characters():
    random = np.random.default_rng(0)
    scene = dataset_scene("empty").with_points(
        PointSet(random.uniform(-50, 50, (100, 2)).round(2), [1, -1] * 50)
    )
    assert len(write_link(scene)) < 800
    assert read_link(write_link(scene)) == scene


@pytest.mark.parametrize("seed", range(20))
def test_any_floats_round_trip_exactly(seed):
    random = np.random.default_rng(seed)
    X = (random.normal(size=(seed, 2)) * 10.0 ** random.integers(-20, 20, 2)).round([0, 3, 40][seed % 3])
    scene = Scene(PointSet(X, random.choice([1, -1], seed)), edited=True).framed()
    assert unpack(pack(scene.points)) == scene.points
    assert read_link(write_link(scene)) == scene
    assert read_file(write_file(scene).encode()) == replace(scene, private=True)


def test_a_large_scene_has_a_link_only_while_a_seed_names_it():
    scene = read_link("dataset=overlap&n=3000")
    assert read_link(write_link(scene)) == scene
    assert write_link(scene.with_points(scene.points)) is None


@pytest.mark.parametrize("link", [SAVED_LINK, *(entry["link"] for entry in SAVED_DATASETS.values())])
def test_a_link_cut_anywhere_is_refused(link):
    for length in range(1, len(link)):
        with pytest.raises(SceneError):
            read_link(link[:length])


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        ("dataset=wroked", "“wroked” is not one of worked-example"),
        ("C=0", "not between 10⁻⁶ and 10¹⁰"),
        ("C=1,5", "decimals with a point"),
        ("C=nan", "not between"),
        ("dataset=overlap&n=1e9", "not between 2 and 200000"),
        ("margn=soft", "no setting called “margn”"),
        ("view=1,0,0,1", "room between the edges"),
        ("add=1,2,3", r"\+1 or −1"),
        ("v=2&dataset=xor", "format version is “2”"),
        (SAVED_LINK[:-20] + "A" + SAVED_LINK[-19:], "cut off or mistyped"),
    ],
)
def test_a_mistyped_link_names_its_fault(link, cause):
    with pytest.raises(SceneError, match=cause):
        read_link(link)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_scene_file_saved_again_by_an_editor_opens(encoding):
    data = json.dumps(json.loads(write_file(dataset_scene("loans"))), indent=2).encode(encoding)
    assert is_scene_file(data)
    assert read_file(data).points == dataset_scene("loans").points


@pytest.mark.parametrize("saved", json.loads((SAVED / "version-1-experiments.json").read_text()))
def test_links_with_test_points_weights_and_features_open_whole(saved):
    scene = read_link(saved["link"])
    assert (scene.points.digest, scene.test_points.digest) == (saved["training"], saved["test"])
    assert (len(scene.pins), Analysis(scene).fit.b) == (2, pytest.approx(saved["b"], abs=1e-9))


@pytest.mark.parametrize("saved", json.loads((SAVED / "version-1-training.json").read_text()))
def test_a_link_to_a_run_opens_at_the_same_step(saved):
    scene = read_link(saved["link"])
    run = finish(running(plan_of(scene)))
    assert run.tracks[0].lines[scene.iteration] == pytest.approx(saved["line"], abs=1e-8)
