"""Carries out a message's edits. Those that only turn one scene into the next are in `scene.edits`."""

from dataclasses import dataclass, replace
from functools import partial

from playground.engine import draft, importer, progress
from playground.engine.commons import Commons
from playground.engine.workspace import LESSON, OWN, Workspace
from playground.lessons import course, replies, sheet
from playground.scene import edits, run_edits
from playground.scene.edits import Edit
from playground.scene.runs import Run, as_trained, plan_of
from playground.scene.values import SceneError

# The browser shows the effect of these on the points by itself.
PREDICTED = ("add", "move", "erase", "flip")
MAX_ADDRESS_LENGTH = 200


@dataclass
class EditResult:
    """What a message's edits came to, besides changes to the workspace."""

    points_predicted: bool = True
    download: str = ""
    import_error: str = ""
    go_to: str = ""
    adopt: bool = False
    """The scene goes along to the next page, as the user's own."""
    lesson: str = ""
    """The name of a sheet that has been opened from a file."""
    is_queued: bool = False
    """An edit did not get its turn. The browser sends it again, with those after it."""


def apply_edits(workspace: Workspace, new: list[Edit], commons: Commons) -> EditResult:
    """A bad edit leaves a notice, and stops nothing."""
    result = EditResult()
    for edit in new:
        work = partial(_apply_once, workspace, edit, result)
        if not workspace.importer.is_heavy(edit):
            work()
        elif not commons.in_turn(work, workspace.inbox.waiting_since(edit)):
            result.is_queued = True
            break
    return result


def _apply_once(workspace: Workspace, edit: Edit, result: EditResult) -> None:
    if not workspace.inbox.admit(edit):
        return
    before = workspace.scene.points
    # A recall is the browser's own doing, which the user knows nothing of.
    if not str(edit.get("op")).startswith("recall"):
        workspace.display.notice, workspace.editor.rejected = "", {}
    try:
        _apply(workspace, edit, result)
    except SceneError as error:
        workspace.display.notice, result.points_predicted = str(error), False
    if workspace.scene.points is not before and edit.get("op") not in PREDICTED:
        result.points_predicted = False


def _apply(workspace: Workspace, edit: Edit, result: EditResult) -> None:
    scene, display = workspace.scene, workspace.display
    match edit:
        case {"op": "undo" | "redo" as op}:
            history = workspace.history.undo() if op == "undo" else workspace.history.redo()
            workspace.history = history.adjust(run_edits.restarted(scene, history.scene))
        case {"op": "edit_alphas"} if workspace.name == OWN:
            workspace.record(replace(run_edits.frozen(scene, _known_run(workspace)), method="alpha"))
        case {"op": "pair", "i": str(first), "j": str(second)} if workspace.name == OWN:
            workspace.record(run_edits.after_pair(scene, _known_run(workspace), first, second))
        case {"op": "restore" | "open" as op}:
            saved = workspace.read_saved(edit.get("link"), edit.get("snapshot"))
            if op == "restore":
                workspace.start_over(saved)
            elif workspace.name == LESSON:
                workspace.show_step(workspace.progress.go(scene, saved))
            else:
                workspace.record(saved)
        case {"op": "dismiss"}:
            display.dialog = ""
        case {"op": "dialog", "value": "share" | "keys" | "exercise" as dialog}:
            display.dialog = dialog
        case {"op": "address", "value": str(address)}:
            display.share_address = "".join(filter(str.isprintable, address.strip()[:MAX_ADDRESS_LENGTH]))
        case {"op": "figure", "value": str(name)}:
            display.figure_to_save = name
        case {"op": "with_solutions", "value": value}:
            display.with_solutions = value == "on"
        case {"op": "table_page", "value": int(page)}:
            workspace.editor.page = max(page, 0)
        case {"op": "download", "value": str(kind)}:
            result.download = kind
            display.figure_to_save = str(edit.get("figure", display.figure_to_save))
        case {"op": "go", "value": str(page)}:
            if "for_test" in edit:
                workspace.importer.apply({"op": "import_as", "value": "on"}, scene)
            if "kernel" in edit:
                workspace.record(scene.with_settings({"kernel": str(edit["kernel"])}))
            result.go_to, result.adopt = page, bool(edit.get("adopt"))
        case {"op": str(op)} if op in importer.OPS and workspace.name == OWN:
            imported = workspace.importer.apply(edit, scene)
            if isinstance(imported, list):
                workspace.draft.opened, result.lesson, result.go_to = (
                    imported,
                    sheet.name_of(imported),
                    "lessons",
                )
            elif imported:
                workspace.record(imported)
            elif op == "file" and not edit.get("more") and workspace.importer.file:
                result.import_error = workspace.importer.file.latest.error
        case {"op": str(op)} if op in draft.OPS and workspace.name == OWN:
            workspace.draft.apply(scene, edit)
        case {"op": "type" | "append"} if workspace.name == OWN:
            workspace.record(workspace.editor.apply(scene, edit))
        case {"op": "check"} if workspace.name == LESSON:  # there is nothing in it to undo
            workspace.history = workspace.history.adjust(workspace.progress.apply(scene, edit))
        case {"op": str(op)} if op in progress.OPS and workspace.name == LESSON:
            workspace.show_step(workspace.progress.apply(scene, edit))
        case {"op": "set", "name": "panel"}:
            # Opening a tab may put out its tool, but that is no edit. In an exercise, none comes out.
            opened = edits.apply(scene, edit)
            is_exercise = workspace.name == LESSON and course.exercise_of(scene)
            workspace.history = workspace.history.adjust(
                replace(scene, panel=opened.panel) if is_exercise else opened
            )
        case _:
            changed, gesture = edits.apply(scene, workspace.editor.follow(scene, edit)), edit.get("gesture")
            if workspace.name == LESSON and (exercise := course.exercise_of(scene)):
                changed, count = replies.kept_to_the_task(exercise, changed, edit), len(changed.points)
                result.points_predicted &= len(changed.points) == count
            workspace.record(changed, None if gesture is None else str(gesture))
            if edit["op"] == "set" and scene.edited and not changed.edited:
                display.notice = "The points were drawn afresh, without your edits. Undo brings them back."
            elif (
                edit["op"] == "set"
                and edit["name"] != "weights"
                and len(changed.weights) < len(scene.weights)
            ):
                display.notice = "Points that you had weighed lost their weights. Undo brings them back."


def _known_run(workspace: Workspace) -> Run | None:
    job = workspace.cache.peek("run", plan_of(as_trained(workspace.scene)))
    return job.result if job else None
