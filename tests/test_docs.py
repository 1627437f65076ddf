"""The manual's examples run, and its links lead somewhere."""

import re
from pathlib import Path

import pytest

from playground.data.datasets import DATASETS
from playground.scene.file import read_file
from playground.scene.link import read_link
from playground.scene.scene import SETTINGS

ROOT = Path(__file__).parents[1]
PAGES = {
    path: path.read_text(encoding="utf-8") for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
}
FORMATS = PAGES[ROOT / "docs/formats.md"]


def blocks(language, text):
    return re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)


@pytest.mark.parametrize(
    "page", [page for page, text in PAGES.items() if blocks("python", text)], ids=lambda page: page.name
)
def test_python_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for example in blocks("python", PAGES[page]):
        names = {}
        exec(example, names)
        assert len(names["model"].alpha) > 0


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
