"""The importer's state: a file as it arrives in pieces, and then what was read from it."""

import base64

from playground.data.tables.errors import TableError, check_size
from playground.engine.opened_file import OpenedFile
from playground.engine.picks import PICKS
from playground.lessons import sheet
from playground.lessons.exercise import Exercise
from playground.scene.edits import Edit
from playground.scene.scene import Scene
from playground.scene.values import SceneError, printable

OPS = ("file", "cancel_file", "pick_from_file", "reread_file", "import_tab", "import_as")
MAX_LIGHT_BYTES = 100_000


class Importer:
    def __init__(self) -> None:
        self.tab, self.for_test = "upload", False
        self.file: OpenedFile | None = None
        self.revision = 0
        """Rises whenever the panel may look different."""
        self._arrived = bytearray()

    def is_heavy(self, edit: Edit) -> bool:
        """Whether it means reading a large file."""
        match edit:
            case {"op": "file", "size": int(size)}:
                return size > MAX_LIGHT_BYTES and not edit.get("more")
            case {"op": "pick_from_file" | "reread_file"} if self.file:
                return len(self.file.data) > MAX_LIGHT_BYTES
        return False

    def apply(self, edit: Edit, scene: Scene) -> Scene | list[Exercise] | None:
        """What should replace `scene`, or a sheet's exercises, if this edit leads to either."""
        self.revision += 1
        match edit:
            case {"op": "cancel_file"}:
                self._arrived = bytearray()
            case {"op": "import_as", "value": value}:
                self.for_test = value == "on"
            case {"op": "import_tab", "value": "upload" | "paste" as tab}:
                self.tab = tab
            case {"op": "file", "name": str(name), "size": int(size), "offset": int(at), "data": str(piece)}:
                try:
                    data = self._gather(size, at, piece, is_last=not edit.get("more"))
                    if data and sheet.is_sheet_file(data):
                        return sheet.read_file(data)
                except (TableError, SceneError) as error:
                    self._open(name, b"", scene).refuse(str(error), scene)
                else:
                    opened = None if data is None else self._open(name, data, scene).read(scene, {})
                    self.for_test &= opened is None
                    return opened
            case {"op": "pick_from_file", "name": str(name), "value": str(value)} if (
                self.file and name in PICKS
            ):
                return self.file.read(scene, {name: value})
            case {"op": "reread_file"} if self.file:
                return self.file.read(scene, {})
            case _:
                raise SceneError("The file is no longer open. Choose it again.")
        return None

    def _open(self, name: str, data: bytes, scene: Scene) -> OpenedFile:
        """Pasted rows come as a file without a name."""
        file, self.tab = OpenedFile(printable(name), data, self.for_test), "upload" if name else "paste"
        if self.file and not (file.for_test or self.file.for_test):
            file.continue_from(self.file, scene)
        self.file = file
        return file

    def _gather(self, size: int, offset: int, piece: str, is_last: bool) -> bytes | None:
        """The whole file, once its last piece is in."""
        check_size(size)
        arrived, self._arrived = self._arrived if offset else bytearray(), bytearray()
        in_order = len(arrived) == offset
        try:
            arrived += base64.b64decode(piece, validate=True)
        except ValueError:
            in_order = False
        if not in_order or len(arrived) > size or (is_last and len(arrived) < size):
            raise TableError("The file did not arrive whole. Choose it again.")
        if is_last:
            return bytes(arrived)
        self._arrived = arrived
        return None
