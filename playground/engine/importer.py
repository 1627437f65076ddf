"""The importer's state: a file as it arrives in pieces, and then what was read from it."""

import base64

from playground.data.tables import TableError, check_size
from playground.engine.opened_file import PICKS, OpenedFile
from playground.scene.edits import Edit
from playground.scene.scene import Scene
from playground.scene.values import SceneError, printable


class Importer:
    def __init__(self) -> None:
        self.tab = "upload"
        self.file: OpenedFile | None = None
        self.revision = 0
        """Rises whenever the panel may look different."""
        self._arrived = bytearray()

    def apply(self, edit: Edit, scene: Scene) -> Scene | None:
        """The scene that should replace `scene`, if this edit leads to one."""
        self.revision += 1
        match edit:
            case {"op": "cancel_file"}:
                if self._arrived:
                    self.file, self._arrived = None, bytearray()
                return None
            case {"op": "import_tab", "value": "upload" | "paste" as tab}:
                self.tab = tab
                return None
            case {"op": "file", "name": str(name), "size": int(size), "offset": int(at), "data": str(piece)}:
                self.file = OpenedFile(printable(name))
                try:
                    data = self._gather(size, at, piece, is_last=not edit.get("more"))
                except TableError as error:
                    self.file.error = str(error)
                    return None
                return None if data is None else self.file.open(data, scene)
            case {"op": "pick_from_file", "name": str(name), "value": str(value)} if name in PICKS:
                if self.file is None:
                    raise SceneError("The file is no longer open. Choose it again.")
                return self.file.pick(name, value, scene)
        raise SceneError("The importer cannot do that.")

    def close(self) -> None:
        self.tab, self.file, self.revision = "upload", None, self.revision + 1

    def _gather(self, size: int, offset: int, piece: str, is_last: bool) -> bytes | None:
        """The whole file, once its last piece is in."""
        check_size(size)
        arrived, self._arrived = self._arrived if offset else bytearray(), bytearray()
        in_order = len(arrived) == offset
        try:
            arrived += base64.b64decode(piece, validate=True)
        except ValueError:
            in_order = False
        if not in_order or len(arrived) > size or is_last != (len(arrived) == size):
            raise TableError("The file did not arrive whole. Choose it again.")
        if is_last:
            return bytes(arrived)
        self._arrived = arrived
        return None
