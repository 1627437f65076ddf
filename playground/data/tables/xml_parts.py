"""Streaming the XML parts of a zip archive in bounded memory."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element, ParseError, TreeBuilder, XMLParser
from zipfile import ZipFile

from playground.data.tables.errors import MEGABYTE

_CHUNK_BYTES = 32 * 1024
_MOST_ELEMENT_BYTES = 4 * MEGABYTE


def local_name(tag: str) -> str:
    return tag.rpartition("}")[2]


def elements(archive: ZipFile, part: str, depth: int) -> Iterator[tuple[str, Element]]:
    """Each element `depth` levels below the root, with the name of its parent.

    iterparse would do, but it passes every cell and value through Python and takes twice as long.
    """
    builder = TreeBuilder()
    holder = builder.start("holder", {})
    parser = XMLParser(target=builder, encoding="utf-8")
    pending = 0
    previous = b""
    with archive.open(part) as stream:
        while chunk := stream.read(_CHUNK_BYTES):
            pending += len(chunk)
            if pending > _MOST_ELEMENT_BYTES or b"<!DOCTYPE" in previous + chunk or b"\0" in chunk:
                raise ParseError("not XML that a spreadsheet writes")
            parser.feed(chunk)
            previous = chunk[-10:]
            for found in _detach(holder, depth, still_open=True):
                pending = 0
                yield found
    parser.close()
    yield from _detach(holder, depth, still_open=False)


def _detach(parent: Element, depth: int, *, still_open: bool) -> list[tuple[str, Element]]:
    """Takes the finished elements off the tree. Only a last child can be unfinished."""
    finished = parent[:-1] if still_open else parent[:]
    del parent[: len(finished)]
    if depth == 0:
        name = local_name(parent.tag)
        return [(name, child) for child in finished]
    found = [pair for child in finished for pair in _detach(child, depth - 1, still_open=False)]
    return found + [pair for child in parent for pair in _detach(child, depth - 1, still_open=True)]
