"""The manual's examples run, and its links lead somewhere."""

import inspect
import re
from pathlib import Path

import pytest

from playground.data.datasets import DATASETS
from playground.scene.file import read_file
from playground.scene.link import read_link
from playground.scene.settings import SETTINGS

ROOT = Path(__file__).parents[1]
PAGES = {
    path: path.read_text(encoding="utf-8")
    for path in [*sorted(ROOT.glob("*.md")), *sorted(ROOT.glob("docs/*.md"))]
}
FORMATS = PAGES[ROOT / "docs/formats.md"]


def blocks(language, text):
    return re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)


def misstated(example):
    """Runs an example. A comment after `print` must be just what that line prints."""
    printed = {}

    def note(*values):
        printed[inspect.currentframe().f_back.f_lineno] = " ".join(map(str, values))

    exec(example, {"print": note})
    comments = (re.search(r"print\(.*\)  # (.*)", line) for line in example.splitlines())
    pairs = [(comment[1], printed.get(line)) for line, comment in enumerate(comments, 1) if comment]
    return [(stated, real) for stated, real in pairs if stated != real]


@pytest.mark.parametrize(
    "page", [page for page, text in PAGES.items() if blocks("python", text)], ids=lambda page: page.name
)
def test_python_examples_run_and_print_what_they_say(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for example in blocks("python", PAGES[page]):
        assert misstated(example) == []


def test_a_wrong_value_in_a_comment_is_noticed():
    example = "print(1)  # 1\nprint(2)  # 3\nif False:\n    print(4)  # 4"
    assert misstated(example) == [("3", "2"), ("4", None)]


def test_the_example_links_and_scene_file_open():
    assert [len(read_link(link[1:]).points) for link in blocks("text", FORMATS)[0].split()] == [
        8,
        500,
        2,
        100,
    ]
    assert read_file(blocks("json", FORMATS)[0].encode()).C == 10


def test_every_setting_and_data_set_is_documented():
    assert [name for name in [*SETTINGS, *DATASETS] if f"`{name}`" not in FORMATS] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_between_pages_lead_somewhere(page):
    targets = re.findall(r"\]\((?!http)([^)#]+)", PAGES[page])
    assert [target for target in targets if not (page.parent / target).exists()] == []
