"""Points as short, exact text for links. docs/formats.md gives the layout."""

import base64
import struct
import zlib
from contextlib import suppress

import numpy as np

from playground.arrays import Floats
from playground.scene.points import MAX_POINTS, PointSet
from playground.scene.values import SceneError

COUNT = struct.Struct("<I")
COLUMN = struct.Struct("<BBq")
RAW_FLOATS = 255
MAX_BYTES = COUNT.size + 2 * COLUMN.size + 17 * MAX_POINTS


def pack(points: PointSet) -> str:
    columns = b"".join(_pack_column(column) for column in points.X.T)
    packed = COUNT.pack(len(points)) + columns + np.packbits(points.y > 0).tobytes()
    return deflated(packed)


def deflated(data: bytes) -> str:
    text = base64.urlsafe_b64encode(zlib.compress(data)).decode().rstrip("=")
    # Chat programs take a last _ or - for punctuation. "AA" is a zero byte, after the stream's end.
    return text + "AA" if text[-1] in "_-" else text


def inflated(text: str, most_bytes: int) -> bytes:
    """Raises `ValueError` if it is cut off, mistyped or too large."""
    inflater = zlib.decompressobj()
    with suppress(zlib.error):
        data = inflater.decompress(base64.b64decode(text + "=" * (-len(text) % 4), "-_", True), most_bytes)
    if not inflater.eof:
        raise ValueError("incomplete")
    return data


def unpack(text: str) -> PointSet:
    try:
        packed = inflated(text, MAX_BYTES)
        (n,), rest = COUNT.unpack_from(packed), packed[COUNT.size :]
        if n > MAX_POINTS:
            raise ValueError("too many")
        first, rest = _unpack_column(rest, n)
        second, rest = _unpack_column(rest, n)
        plus = np.unpackbits(np.frombuffer(rest, np.uint8))[:n]
    except (ValueError, struct.error):
        raise SceneError("Its points are cut off or mistyped.") from None
    return PointSet(np.column_stack([first, second]), np.where(plus, 1, -1))


def _pack_column(column: Floats) -> bytes:
    places, lowest, words = RAW_FLOATS, 0, column.astype("<f8").view("<u8")
    for trial in range(16):
        digits = np.rint(column * 10**trial)
        if (np.abs(digits) < 2**52).all() and (digits / 10**trial == column).all():
            places, lowest = trial, int(digits.min()) if len(digits) else 0
            words = (digits - lowest).astype("<u8")
            break
    width = (int(words.max(initial=0)).bit_length() + 7) // 8
    # Bytes of the same rank go together, as they compress better.
    return COLUMN.pack(places, width, lowest) + words.view(np.uint8).reshape(-1, 8).T[:width].tobytes()


def _unpack_column(packed: bytes, n: int) -> tuple[Floats, bytes]:
    places, width, lowest = COLUMN.unpack_from(packed)
    words = np.zeros((n, 8), dtype=np.uint8)
    words[:, :width] = np.frombuffer(packed, np.uint8, n * width, COLUMN.size).reshape(width, n).T
    column = words.view("<f8") if places == RAW_FLOATS else (words.view("<u8") + float(lowest)) / 10.0**places
    return column[:, 0], packed[COLUMN.size + n * width :]
