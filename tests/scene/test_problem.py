import pytest

from playground.scene.link import read_link

CHANGES = {"C": "2", "margin": "hard", "gamma": "2", "degree": "2", "coef0": "2", "nu": "0.2"}
CHANGES |= {"standardise": "on", "probe": "1,1", "view": "0,1,0,1", "show": "w"}


@pytest.mark.parametrize(
    ("kernel", "matter"),
    [
        ("linear", {"C", "margin"}),
        ("rbf", {"C", "margin", "gamma"}),
        ("poly", {"C", "margin", "gamma", "degree", "coef0"}),
        ("one-class", {"gamma", "nu"}),
    ],
)
def test_the_problem_changes_just_when_the_fit_can(kernel, matter):
    scene = read_link(f"dataset=outlier&kernel={kernel}")
    changed = {
        name for name, text in CHANGES.items() if scene.with_settings({name: text}).problem != scene.problem
    }
    assert changed == matter | {"standardise"}


def test_equal_points_give_one_key():
    first, same, flipped = (read_link(f"add=0,5,{label}").problem for label in (1, 1, -1))
    assert len({first, same, flipped}) == len({repr(first), repr(same), repr(flipped)}) == 2
