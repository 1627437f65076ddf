"""A user's file with the choices made about it, and the scene that they give."""

from dataclasses import replace

from playground.data import tables
from playground.data.tables import AmbiguousNumbers, Points, Selection, Table, TableError
from playground.scene.edits import with_data
from playground.scene.file import is_scene_file, read_file
from playground.scene.points import PointSet
from playground.scene.scene import Scene
from playground.scene.values import SceneError, printable

OPTIONS, COLUMNS, CLASSES = ("sheet", "header", "decimal"), ("x", "y", "label"), ("positive", "negative")
PICKS = OPTIONS + COLUMNS + CLASSES
# A pick makes these start afresh, as they were made for another table or other classes.
_OUTDATES = dict.fromkeys(OPTIONS, COLUMNS + CLASSES) | {"label": CLASSES, "positive": ("negative",)}
MAX_CLASSES_OFFERED = 200
PREVIEW_ROWS = 5


class OpenedFile:
    def __init__(self, name: str) -> None:
        self.name, self.error, self.is_scene_file = name, "", False
        self.picks: dict[str, str] = {}
        """What each picker shows. Empty text is the guess or, for class −1, all the rest."""
        self.sheets: list[str] = []
        self.table: Table | None = None
        self.preview: list[list[str]] = []
        self.classes: list[str] = []
        self.points: Points | None = None
        self.data = b""

    def open(self, data: bytes, scene: Scene) -> Scene | None:
        if not is_scene_file(data):
            self.data = data
            return self._read(scene)
        try:
            opened = replace(read_file(data), lesson="", step=1, answer=0)
        except SceneError as error:
            self.error = f"This file could not be opened. {error}"
            return None
        self.is_scene_file = True
        return opened

    def pick(self, name: str, value: str, scene: Scene) -> Scene | None:
        kept = {other: text for other, text in self.picks.items() if other not in _OUTDATES.get(name, ())}
        self.picks = kept | {name: value}
        if name in OPTIONS:
            self.table = None
        return self._read(scene)

    def _read(self, scene: Scene) -> Scene | None:
        self.error, self.classes, self.points = "", [], None
        try:
            table = self.table or self._read_table()
            points = tables.select_points(table, self._selection(table))
            imported = with_data(scene, _scene_of(points))
        except (TableError, SceneError) as error:
            self.error = str(error) + " Pick the decimal mark below." * isinstance(error, AmbiguousNumbers)
            return None
        self.points = points
        return imported

    def _read_table(self) -> Table:
        sheet, header, decimal = (self.picks.get(name) or None for name in OPTIONS)
        self.sheets = self.sheets or tables.sheet_names(self.data)
        has_header = None if header is None else header == "names"
        self.table = tables.read_table(self.data, sheet=sheet, header=has_header, decimal=decimal)
        self.preview = self.table.preview(PREVIEW_ROWS)
        return self.table

    def _selection(self, table: Table) -> Selection:
        """The picks, with guesses for those not made. The guesses then count as picks, and hold still."""
        x, y, label = (self.picks.get(name) or None for name in COLUMNS)
        guess = tables.guess_selection(table, x, y, label)
        columns = guess.x, guess.y, guess.label
        self.picks |= {name: table.columns[column] for name, column in zip(COLUMNS, columns, strict=True)}
        offered = [name for name, _ in table.classes(guess.label)[:MAX_CLASSES_OFFERED]]
        self.classes = list(dict.fromkeys(filter(None, [*offered, guess.positive, guess.negative])))
        positive = self.picks.setdefault("positive", guess.positive)
        other = guess.positive if guess.negative == positive else guess.negative
        negative = self.picks.setdefault("negative", other or "")
        return tables.guess_selection(table, *columns, positive, negative or tables.REST)


def _scene_of(points: Points) -> Scene:
    plus, minus = (
        "" if name.replace("−", "-") in same else printable(name)
        for name, same in (
            (points.positive_name, ("1", "+1", "positive")),
            (points.negative_name, ("-1", "negative")),
        )
    )
    names = {"x": printable(points.x_name), "y": printable(points.y_name), "plus": plus, "minus": minus}
    return Scene(PointSet(points.X, points.y), edited=True, private=True).with_settings(names).framed()
