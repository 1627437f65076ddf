"""A user's file, and each reading of it: the choices made, and what came of them."""

from dataclasses import dataclass, field, replace

from playground.data.tables import REST, TableError, read_table
from playground.data.tables.numbers import cell_text
from playground.data.tables.points import Points, Selection
from playground.data.tables.table import Table
from playground.engine.picks import CLASSES, COLUMNS, OPTIONS, after_pick, picked_classes
from playground.scene.edits import with_data
from playground.scene.file import is_scene_file, read_file
from playground.scene.points import PointSet
from playground.scene.samples import NONE, within_limit
from playground.scene.scene import Scene, new_origin
from playground.scene.values import SceneError, printable

MAX_CLASSES_OFFERED = 200
MAX_TEXT_KEPT_READ = 8_000_000
"""Longer text is read again for each pick. That takes under a second, and halves what a visitor holds."""
PREVIEW_ROWS, PREVIEW_COLUMNS = 6, 30


@dataclass
class Reading:
    """All that the panel shows. It holds no points, so there can be one for each undo step."""

    picks: dict[str, str]
    """A missing one is guessed. Empty text means no label or, for class −1, all the rest."""
    error: str = ""
    sheets: list[str] = field(default_factory=list)
    sheet: str = ""
    columns: list[str] = field(default_factory=list)
    classes: list[str] = field(default_factory=list)
    preview: dict[str, list[str]] = field(default_factory=dict)
    row_count: int = 0
    encoding: str = ""
    counts: list[tuple[str, int]] = field(default_factory=list)
    """The name and size of class +1, then of class −1."""
    dropped: dict[str, int] = field(default_factory=dict)
    suggest_standardising: bool = False
    digest: str = ""
    """Of the points as they were read."""
    replaced_edits: bool = False
    class_rows: dict[str, int] = field(default_factory=dict)
    """A row of each chosen class, by which to find it again once another encoding has changed its name."""


class OpenedFile:
    def __init__(self, name: str, data: bytes, for_test: bool = False) -> None:
        self.for_test = for_test
        """Its points become the scene's test points, and the training points stay."""
        self.name, self.data, self.is_scene_file = name, data, is_scene_file(data)
        self.latest = Reading({})
        self._readings: dict[str, Reading] = {}
        self._failed_on: tuple[str, str] | None = None
        self._table: tuple[object, Table] | None = None

    def reading_of(self, scene: Scene) -> Reading | None:
        """The one that gave this scene, or that has just failed to replace it."""
        if (scene.origin, scene.points.digest) == self._failed_on:
            return self.latest
        reading = self._readings.get(scene.origin)
        return None if self.for_test and reading and reading.digest != scene.test.digest else reading

    def refuse(self, error: str, scene: Scene) -> None:
        self.latest.error, self._failed_on = error, (scene.origin, scene.points.digest)

    def continue_from(self, earlier: "OpenedFile", scene: Scene) -> None:
        """The same rows pasted again, with one more, are read as they were before."""
        starts_alike = self.data.partition(b"\n")[0] == earlier.data.partition(b"\n")[0]
        if (reading := earlier._readings.get(scene.origin)) and starts_alike and not self.name + earlier.name:
            self._readings[scene.origin] = reading

    def read(self, scene: Scene, pick: dict[str, str]) -> Scene | None:
        """The scene that takes the place of `scene`, unless the file cannot be read that way."""
        before = self._readings.get(scene.origin)
        self.latest = reading = Reading(after_pick((self.reading_of(scene) or self.latest).picks, pick))
        if self.for_test:
            return self._read_tests(scene, reading, is_first=not pick)
        try:
            if self.is_scene_file:
                opened = data = replace(read_file(self.data), lesson="", step=1, answer=0, reply="")
            else:
                data = _scene_of(
                    self._points(reading, before.class_rows if before and "encoding" in pick else {})
                )
                opened = _reread(scene, data, before) if before else with_data(scene, data)
        except (TableError, SceneError) as error:
            reading.sheets = reading.sheets or list(getattr(error, "sheets", ()))
            self.refuse("This file could not be opened. " * self.is_scene_file + str(error), scene)
            return None
        reading.digest = data.points.digest
        reading.replaced_edits = bool(
            before and scene.points.digest not in (before.digest, opened.points.digest)
        )
        self._readings[opened.origin], self._failed_on = reading, None
        return opened

    def _read_tests(self, scene: Scene, reading: Reading, is_first: bool) -> Scene | None:
        """Columns and classes go by the training points' names, as a guess could swap them unseen."""
        names = {"x": scene.x, "y": scene.y, "positive": scene.plus, "negative": scene.minus}
        reading.picks |= {name: text for name, text in names.items() if text and is_first}
        try:
            if self.is_scene_file:
                points = read_file(self.data).points
            else:
                read = self._points(reading, {})
                if is_first:
                    _check_names(read, scene)
                is_only_minus = read.y.min() > 0 and read.positive_name == (scene.minus or "-1")
                reading.counts = (
                    [(scene.plus or "1", 0), reading.counts[0]] if is_only_minus else reading.counts
                )
                points = PointSet(read.X, -read.y if is_only_minus else read.y)
            opened = replace(scene, test=within_limit(points), private=True)
        except (TableError, SceneError) as error:
            self.refuse(str(error), scene)
            return None
        reading.digest, self._readings[scene.origin], self._failed_on = points.digest, reading, None
        return opened if scene.view.contains(points.X).all() else opened.framed()

    def _points(self, reading: Reading, same_rows: dict[str, int]) -> Points:
        """Guesses become picks, so that they hold still while others change."""
        table, picks = self._read_table(reading.picks), reading.picks
        reading.sheets, reading.sheet, reading.columns = table.sheets, table.sheet, table.columns
        reading.row_count, reading.encoding = table.row_count, table.encoding
        for name in COLUMNS:
            if picks.get(name, "") not in ("", *table.columns):  # it was picked in another table
                del picks[name]
        try:
            x, y, label = (picks.get(name) or None for name in COLUMNS)
            selection = Selection(table, x, y, label, labelled=picks.get("label") != "")
            chosen = selection.x, selection.y, selection.label
            picks |= {
                name: table.columns[at] for name, at in zip(COLUMNS, chosen, strict=True) if at is not None
            }
        finally:
            reading.preview = _preview(table, [picks.get(name) for name in COLUMNS])
        picks |= {
            name: selection.classes[selection.codes[row]]
            for name, row in same_rows.items()
            if row < table.row_count
        }
        positive, negative = picked_classes(selection, picks)
        picks |= {"positive": positive, "negative": negative}
        reading.class_rows = {
            name: int((selection.codes == selection.classes.index(picks[name])).argmax())
            for name in CLASSES
            if picks[name]
        }
        offered = [*selection.classes[:MAX_CLASSES_OFFERED], positive, negative]
        reading.classes = list(dict.fromkeys(filter(None, offered)))
        points = selection.points(positive, negative or REST)
        plus = int((points.y > 0).sum())
        reading.counts = [(points.positive_name, plus), (points.negative_name, len(points.y) - plus)]
        reading.dropped, reading.suggest_standardising = points.dropped, points.suggest_standardising
        return points

    def _read_table(self, picks: dict[str, str]) -> Table:
        sheet, header, decimal, encoding = options = [picks.get(name) or None for name in OPTIONS]
        if self._table is None or self._table[0] != options:
            self._table, has_header = None, None if header is None else header == "names"
            table = read_table(self.data, sheet=sheet, header=has_header, decimal=decimal, encoding=encoding)
            if len(self.data) > MAX_TEXT_KEPT_READ and not table.sheets:
                return table
            self._table = options, table
        return self._table[1]


def _preview(table: Table, chosen: list[str | None]) -> dict[str, list[str]]:
    rows = table.top[:PREVIEW_ROWS]
    shown = [(at, name) for at, name in enumerate(table.columns) if at < PREVIEW_COLUMNS or name in chosen]
    return {name: list(map(cell_text, table.cells(at, rows))) for at, name in shown}


def _check_names(test: Points, scene: Scene) -> None:
    """Where the training points have no names of their own, a guess has to do."""
    found = [name for label, name in ((1, test.positive_name), (-1, test.negative_name)) if label in test.y]
    if not all(found):
        raise TableError("Test points need labels. Pick the column that holds them.")
    for wanted, usual, read in ((scene.x, Scene.x, test.x_name), (scene.y, Scene.y, test.y_name)):
        if wanted not in (usual, read):
            raise TableError(f"This file has no column “{wanted}”. Pick the ones that match the axes.")
    known = scene.plus or "1", scene.minus or "-1"
    if (scene.plus or scene.minus) and (unknown := [name for name in found if name not in known]):
        raise TableError(f"The training points have no class “{unknown[0]}”. Pick which is +1 and which −1.")


def _scene_of(points: Points) -> Scene:
    plus, minus = points.positive_name, points.negative_name
    # A class that is named after its own sign needs no name, unless it stands beside a 0 or a 2.
    plus, minus = "" if plus == "1" and minus in ("-1", "") else plus, "" if minus == "-1" else minus
    names = {"x": points.x_name, "y": points.y_name, "plus": plus, "minus": minus}
    scene = Scene(PointSet(points.X, points.y), edited=True, private=True)
    return (
        scene.with_settings({name: printable(text) for name, text in names.items()})
        .with_default_gamma()
        .framed()
    )


def _reread(scene: Scene, data: Scene, before: Reading) -> Scene:
    """Other points from the same file, fitted as before. Tools stay while the axes do."""
    names = {name: getattr(data, name) for name in ("x", "y", "plus", "minus")}
    if data.points.digest == before.digest:  # only names have changed, so edits to the points can stay
        return replace(scene, origin=new_origin(), **names)
    if (scene.x, scene.y) != (data.x, data.y):
        scene = replace(scene, probe=None, line=None, pivot=None, pin=None, test=NONE)
    if (data.plus or "1", data.minus or "-1") == (scene.minus or "-1", scene.plus or "1"):
        turned = scene.class_weight if scene.class_weight == "balanced" else scene.class_weight[::-1]
        scene = replace(scene, test=PointSet(scene.test.X, -scene.test.y), class_weight=turned)
    elif (data.plus, data.minus) != (scene.plus, scene.minus):
        scene = replace(scene, test=NONE)
    return replace(scene.with_other_points(data.points), origin=new_origin(), **names).in_new_units(scene)
