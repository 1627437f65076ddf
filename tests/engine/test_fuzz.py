"""Whatever arrives ends in a frame or a clear message. FUZZ_SEEDS=2000 makes a long run of it."""

import json
import os
import random
import tracemalloc
import zlib
from base64 import urlsafe_b64encode
from urllib.parse import urlencode

import pytest

from playground.data.datasets import DATASETS
from playground.engine.pages import PAGES
from playground.scene.file import read_file, write_file
from playground.scene.link import read_link, write_link
from playground.scene.settings import LAYERS, PANELS, SETTINGS
from playground.scene.tools import TOOLS
from playground.scene.values import SceneError
from tests.visitor import Visitor

SEEDS = range(int(os.environ.get("FUZZ_SEEDS", "40")))
NUMBERS = [0, 1, -1, 2, 0.5, 3, 1e-6, 1e10, 1e30, -1e30, 1e-30, 1e-300, 5e-324, 1e6 + 0.1]
JUNK = [
    None,
    True,
    "",
    "x",
    "\ud800",
    "nan",
    "<b>",
    [],
    {},
    [[]],
    [1],
    10**400,
    float("nan"),
    float("inf"),
    1e300,
]
WORDS = [
    *DATASETS,
    *LAYERS,
    *PANELS,
    "on",
    "off",
    "hard",
    "poly",
    "one-class",
    "share",
    "keys",
    "svg",
    "csv",
    "script",
    "scene",
]
OPS = [
    "add",
    "move",
    "type",
    "append",
    "erase",
    "flip",
    "clear",
    "load",
    "fit_view",
    "layer",
    "tune",
    "handle",
    *TOOLS,
]
OPS += [
    "undo",
    "redo",
    "restore",
    "dialog",
    "address",
    "table_page",
    "download",
    "file",
    "pick_from_file",
    "import_tab",
    "lesson",
    "turn",
    "answer",
    *["set"] * 20,
]
MEMORY_CAP = 60_000_000


def some_text(chance):
    numbers = ",".join(str(chance.choice(NUMBERS)) for _ in range(chance.choice([1, 1, 2, 3, 4, 5])))
    return chance.choice([numbers, numbers, chance.choice(WORDS)])


def some_edit(chance, scene):
    def pair():
        return chance.choices(NUMBERS, k=2)

    index = chance.randrange(len(scene.points) + 1)
    edit = {
        "op": chance.choice(OPS),
        "name": chance.choice([*SETTINGS, "probe", "line", "panel", "show", "shift", "turn", "widen"]),
        "value": some_text(chance),
        "index": index,
        "at": scene.points.X[index].tolist() if index < len(scene.points) else pair(),
        "points": [pair(), pair()],
        "to": pair(),
    } | {name: chance.choice(NUMBERS) for name in ("label", "axis", "x", "y")}
    if chance.random() < 0.25:
        edit[chance.choice([*edit, "part", "gesture", "snapshot", "link", "step"])] = chance.choice(
            [*JUNK, 1]
        )
    return edit


def mangled(chance, text):
    for _ in range(chance.randint(1, 3)):
        at = chance.randrange(len(text))
        text = (
            text[:at]
            + chance.choice(["", *'&=,%"[]{}-e9A', "1e999", "null"])
            + text[at + chance.randint(0, 4) :]
        )
    return text


@pytest.mark.parametrize("seed", SEEDS)
def test_edits(seed):
    chance = random.Random(seed)
    page = list(PAGES)[seed % len(PAGES)]
    layers = ",".join(layer for layer in LAYERS if layer == "fit" or chance.random() < 0.6)
    start = (
        f"dataset=outlier&line=1,2,-3&probe=1,1&pin=1,1,-3,0&show={layers}&panel={chance.choice(PANELS[:-1])}"
    )
    visitor = Visitor(start, page)
    for _ in range(40):
        visitor.send(some_edit(chance, visitor.scene), live=chance.random() < 0.2)
        assert visitor.head["acknowledged"] == visitor.last_id
        assert visitor.head["fit"]["n"] == len(visitor.scene.points)
    assert not visitor.send().finish().head["working"]


@pytest.mark.parametrize("seed", SEEDS)
def test_messages(seed):
    chance, visitor = random.Random(seed), Visitor()
    fields = ["request", "workspace_id", "edits", "have", "live", "sides", "width", "height", "address"]
    visitor.send(
        **{name: chance.choice([*JUNK, -5, [None, {"id": "1"}]]) for name in chance.sample(fields, 3)}
    )
    visitor.exchange(chance.choice(JUNK))
    assert visitor.head["fit"]["w"] == [1, 1]


@pytest.mark.parametrize("seed", SEEDS)
def test_links(seed):
    chance = random.Random(seed)
    saved = write_link(read_link("dataset=loans&add=1,2,1&probe=1,1&line=1,1,0"))
    typed = urlencode({name: some_text(chance) for name in chance.sample([*SETTINGS, "add"], 2)})
    for link in (typed, *(mangled(chance, saved) for _ in range(5))):
        visitor = Visitor(link, chance.choice(["play", "lessons"]))
        assert visitor.head["keep_address"] == ("could not be opened" in visitor.text("notice"))


@pytest.mark.parametrize("seed", SEEDS)
def test_scene_files(seed):
    chance, saved = random.Random(seed), write_file(read_link("dataset=loans&probe=1,1"))
    content = json.loads(saved)
    part = chance.choice([content, content["settings"], content["points"]])
    part[chance.choice(list(part))] = chance.choice([*JUNK, [chance.choice(JUNK)] * 8])
    refusals = []
    assert read_file(saved.encode()).probe == (1, 1)
    for text in (json.dumps(content), *(mangled(chance, saved) for _ in range(20))):
        try:
            scene = read_file(text.encode())
        except SceneError as error:
            refusals.append(str(error))
        else:
            assert read_file(write_file(scene).encode()) == scene
    assert all(refusal.endswith(".") for refusal in refusals)


@pytest.mark.parametrize(
    "read",
    [
        lambda: read_link("v=1&points=" + urlsafe_b64encode(zlib.compress(b"\x01" * 30_000_000)).decode()),
        lambda: read_link("v=1&points=" + urlsafe_b64encode(zlib.compress(b"\xff" * 40)).decode()),
        lambda: read_file(b'{"a":[' + b"[]," * 6_000_000 + b"[]]}"),
        lambda: read_file(b'{"a":[' + b"1.5," * 4_900_000 + b"1]}"),
        lambda: read_file(b"{" + b" " * 21_000_000),
    ],
)
def test_small_inputs_that_would_unpack_to_a_lot_are_refused_under_a_memory_cap(read):
    tracemalloc.start()
    try:
        with pytest.raises(SceneError):
            read()
        assert tracemalloc.get_traced_memory()[1] < MEMORY_CAP
    finally:
        tracemalloc.stop()
