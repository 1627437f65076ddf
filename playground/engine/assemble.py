"""Puts a frame together: the page's own parts, those that every page has, and the head."""

from dataclasses import replace
from typing import Any

import numpy as np

from playground.arrays import Floats
from playground.engine import share, snapshot
from playground.engine.commands import EditResult
from playground.engine.dialogs import put_dialog
from playground.engine.frame_builder import FrameBuilder
from playground.engine.jobs import Jobs
from playground.engine.page import Page
from playground.engine.pages import COMPOSERS, PAGES
from playground.engine.progress import place_of
from playground.engine.protocol import Frame, Message
from playground.engine.render import render
from playground.engine.workspace import Workspace
from playground.figures.builder import binary
from playground.figures.plane import Plane, hollow_size
from playground.figures.theme import DARK, LIGHT
from playground.results.lift import as_lifted
from playground.scene.link import write_link
from playground.scene.settings import LARGEST_C
from playground.svm.linear import LinearModel
from playground.svm.problem import Problem

MAX_POINTS_FITTED_TWICE = 20_000
MAX_POINTS_IN_FULL = 5_000
MAX_POINTS_FOLLOWED, HEAVY_PANELS = 600, ("solution", "points", "3d", "lift", "pins")


def assemble_frame(
    page: Page, workspace: Workspace, message: Message, edited: EditResult, jobs: Jobs
) -> Frame:
    builder = FrameBuilder(page, workspace, message, jobs)
    frame, canvas = builder.frame, Plane(builder.scene, builder.options)
    is_in_use = builder.scene.edited or builder.scene.present or len(builder.scene.test_points)
    is_new = page.invites and workspace.history.is_empty and not is_in_use
    invitation = canvas.make_room_for_invitation() if is_new else ""
    frame.put("canvas", builder.analysis.canvas(canvas, with_points=False))
    frame.put_lazily("settings", builder.settings_key, lambda: builder.settings)
    test = builder.scene.test_points
    size = hollow_size(len(test), builder.options) * builder.options.size
    frame.put_lazily("test", (test, size), lambda: snapshot.points_part(test) | {"size": size})
    frame.put_lazily("palettes", 0, lambda: {"light": LIGHT, "dark": DARK})
    frame.put_lazily("slot:navigation", page.name, lambda: render("navigation", page=page, pages=PAGES))
    _put_points(builder, edited.points_predicted)
    if message.sides or not message.live:
        COMPOSERS[page.name](builder)
        _put_caption(builder, canvas.notes)
        history, notice = workspace.history, builder.display.notice
        can = {"can_undo": bool(history.past), "can_redo": bool(history.future)}
        builder.settings_slot("toolbar", tools=page.tools(builder.scene), **can)
        builder.slot("invitation", invitation and "invitation", edge=invitation)
        builder.slot("notice", notice and "notice", notice=notice)
    if not message.live:
        frame.put_lazily("hover", (builder.scores_key, _linked(builder)), lambda: _hover_columns(builder))
        link = None if workspace.scene.private else write_link(workspace.scene)
        frame.put("link", link)
        frame.put("progress", workspace.progress.news)
        frame.put("kept", None if link else _kept(workspace))
        frame.put("draft", workspace.draft.copy)
        put_dialog(builder)
    frame.head = _head(builder, canvas) | _requests(builder, edited)
    return frame


def _put_points(builder: FrameBuilder, predicted: bool) -> None:
    frame, points = builder.frame, builder.scene.points
    if not predicted:
        # The browser has changed its own copy, even if an undo has left ours as it was.
        frame.distrust("points")
    if not (builder.message.live and frame.holds("points")):
        frame.put_lazily("points", points, lambda: snapshot.points_part(points))


def _put_caption(builder: FrameBuilder, notes: list[str]) -> None:
    result, scene = builder.analysis.shown, builder.scene
    caption = result.caption(scene, _fit_at_largest_C(builder))
    offers = [offer for offer in caption.offers if offer.edit["op"] in builder.page.caption_offers]
    builder.slot(
        "caption",
        "caption",
        caption=replace(caption, offers=offers),
        legend=builder.analysis.legend,
        notes=notes,
    )


def _fit_at_largest_C(builder: FrameBuilder) -> LinearModel | None:
    """It tells whether C still matters, and whether any line will do."""
    key = replace(builder.scene.problem, C=LARGEST_C)
    if key.kernel != "linear" or len(key.points) > MAX_POINTS_FITTED_TWICE:
        return None
    if builder.message.live and not builder.cache.has("largest C", key):
        return None
    return builder.cache.get("largest C", key, lambda: builder.analysis.at(C=LARGEST_C).linear)


def _hover_columns(builder: FrameBuilder) -> dict[str, Any]:
    columns = builder.analysis.shown.hover_columns()
    if (problem := _linked(builder)) and problem.features:
        columns |= dict(
            zip(("φ₁", "φ₂", "φ₃"), problem.features(problem.as_solved(problem.X)).T, strict=False)
        )
    return {name: binary(values, "f4" if _may_halve(values) else "f8") for name, values in columns.items()}


def _linked(builder: FrameBuilder) -> Problem | None:
    """That of the feature space, while its picture has the points in their places."""
    scene = builder.scene
    return as_lifted(scene).problem if scene.panel == "lift" and scene.morph == 1 else None


def _may_halve(values: Floats) -> bool:
    """A large scene's frame is mostly these numbers. Up to 100, single precision holds all that is shown."""
    sizes = np.abs(values)
    return len(values) > MAX_POINTS_IN_FULL and bool(((sizes < 100) & ((sizes > 1e-30) | (sizes == 0))).all())


def _kept(workspace: Workspace) -> dict[str, str]:
    """The name of the browser's copy, and what its list calls it."""
    scene, file = workspace.scene, workspace.importer.file
    reading = file and file.reading_of(scene)
    source = file.name if file and reading and not reading.error else ""
    title = f"{source}{source and ': '}{scene.x} and {scene.y}"
    return {"name": snapshot.name_of(scene), "title": title, "digest": scene.points.digest}


def _head(builder: FrameBuilder, canvas: Plane) -> dict[str, Any]:
    """web/types.js says what each field means. The session adds those that change while work goes on."""
    page, workspace, message, scene = builder.page, builder.workspace, builder.message, builder.scene
    if training := builder.analysis.training:
        scores_of = "this step"
        cursor: float | None = training.iteration
    else:
        scores_of = "" if "fit" in scene.show or scene.line is None else "your line"
        cursor = scene.gamma if scene.against == "gamma" else scene.effective_C
    return {
        "workspace": workspace.name,
        "workspace_id": workspace.inbox.workspace_id,
        "acknowledged": workspace.inbox.acknowledged,
        "wanted_copy": workspace.wanted_copy,
        "keep_address": workspace.link_failed,
        "origin": scene.origin,
        "page": page.name,
        "home": next(other.name for other in PAGES.values() if not other.path),
        "imports_files": page.imports_files,
        "layout": page.layout,
        "step": place_of(scene.lesson, scene.step) if page.has_steps else "",
        "tool": (page.tools(scene) or ["add"])[0],
        "scores_of": scores_of,
        "can_present": page.can_present,
        "live": message.live,
        "has_light_sides": len(scene.points) <= MAX_POINTS_FOLLOWED and scene.panel not in HEAVY_PANELS,
        "shape": [message.width, message.height],
        "present": scene.present,
        "view": scene.view,
        "snap": scene.snap,
        "places": scene.view.snap_places,
        "handles": canvas.handles,
        "cursor": cursor,
        "fit": {"n": len(scene.points), **builder.analysis.result.coefficients(), "C": scene.effective_C}
        | ({"iteration": training.iteration} if training else {}),
    }


def _requests(builder: FrameBuilder, edited: EditResult) -> dict[str, Any]:
    """What the browser is to do, once."""
    here, there, go = builder.page, PAGES.get(edited.go_to), None
    if there and there is not here:
        go = {"page": there.name, "path": there.path, "same_scene": there.workspace == here.workspace}
    return {"go": go, "download": share.download(edited.download, builder)}
