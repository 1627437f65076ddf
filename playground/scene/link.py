"""A scene as the query string of a link."""

from dataclasses import replace
from urllib.parse import parse_qsl, urlencode

from playground.scene.packing import pack, unpack
from playground.scene.points import PointSet
from playground.scene.scene import Scene, assemble, defaults_for
from playground.scene.settings import SETTINGS
from playground.scene.values import SceneError, quoted, read_number_list

VERSION = 1
FIRST_DATASET = "worked-example"
# Leaves room for the app's address within the 2,000 characters that every host and QR code can take.
MAX_QUERY_LENGTH = 1_900
MAX_POINTS_TRIED = 5_000
# What Streamlit, mail programs and social sites add to links.
FOREIGN_PREFIXES = ("embed", "utm_", "fbclid", "gclid", "mc_")


def write_link(scene: Scene) -> str | None:
    """None if the scene is too large for a link."""
    if scene.edited and len(scene.points) > MAX_POINTS_TRIED:
        return None
    fields = {"v": str(VERSION)} | changed_settings(scene)
    dataset = fields.pop("dataset", "")
    # The points, or their name, come last: a link that is cut off anywhere then shows it.
    if scene.edited or not dataset:
        fields |= ({"from": dataset} if dataset else {}) | {"points": pack(scene.points)}
    else:
        fields.pop("held", None)  # `holdout` finds them again
        fields["dataset"] = dataset
    query = urlencode(fields, safe=",/")
    return query if len(query) <= MAX_QUERY_LENGTH else None


def changed_settings(scene: Scene) -> dict[str, str]:
    """What differs from the data set's own settings, and a few that are worth seeing in any link."""
    usual = defaults_for(scene.dataset)
    return {
        name: kind.write(getattr(scene, name))
        for name, kind in SETTINGS.items()
        if getattr(scene, name) != getattr(usual, name) or name in ("dataset", "margin", "C", "view")
    }


def link_fields(query: str) -> dict[str, str]:
    names = {name.lower(): name for name in SETTINGS}
    return {
        names.get(name.lower(), name): text
        for name, text in parse_qsl(query, keep_blank_values=True)
        if not name.startswith(FOREIGN_PREFIXES)
    }


def read_link(query: str) -> Scene:
    return scene_from_fields(link_fields(query))


def scene_from_fields(fields: dict[str, str]) -> Scene:
    settings = dict(fields)
    version, packed, added = (settings.pop(name, None) for name in ("v", "points", "add"))
    if version is not None:
        if packed is None and not settings.get("dataset"):
            raise SceneError("It is cut off before its points.")
        check_version(version)
    if packed is not None:
        settings["dataset"] = settings.pop("from", "")
        scene = assemble(settings, unpack(packed))
    else:
        settings["dataset"] = settings.get("dataset") or FIRST_DATASET
        if "C" in settings:
            settings.setdefault("margin", "soft")
        scene = defaults_for(settings["dataset"]).with_settings(settings)
        scene = replace(scene.regenerated(), view=scene.view) if "view" in settings else scene.regenerated()
    if added:
        rows = [read_number_list(row, 3) for row in added.split(";")]
        scene = scene.with_points(
            scene.points.plus(PointSet([row[:2] for row in rows], [row[2] for row in rows]))
        ).with_typed(part for row in rows for part in row)
        scene = scene if "view" in settings else scene.framed()
    # In a saved link, no γ means 1.
    return scene if version is not None or "gamma" in settings else scene.with_default_gamma()


def check_version(version: object) -> None:
    if str(version) != str(VERSION):
        raise SceneError(
            f"Its format version is {quoted(version)}, and this release reads version {VERSION}."
        )
