"""What each dialog shows."""

import re
from typing import Any

from playground import markdown
from playground.engine import share
from playground.engine.frame_builder import FrameBuilder
from playground.engine.pages import PAGES, lessons
from playground.engine.workspace import OWN
from playground.lessons import practice, sheet
from playground.lessons.exercise import MAX_LETTERS, TASKS
from playground.results.analysis import MAX_NAMED
from playground.scene.link import MAX_QUERY_LENGTH, write_link
from playground.scene.names import name_of
from playground.scene.values import SceneError


def put_dialog(builder: FrameBuilder) -> None:
    dialog = builder.display.dialog
    can_set = builder.workspace.name == OWN and builder.scene.problem.kernel == "linear"
    if dialog == "share":
        found = _link(builder, write_link(builder.workspace.scene), builder.page.path)
        builder.slot(
            "dialog", dialog, share=found, figures=builder.figures, display=builder.display, can_set=can_set
        )
    elif dialog == "exercise":
        builder.slot("dialog", dialog * can_set, **_exercise(builder) if can_set else {})
    else:
        builder.slot("dialog", dialog)


def _link(builder: FrameBuilder, query: str | None, path: str) -> share.Share:
    key = query, builder.display.share_address or builder.message.address, path
    # The browser gives the app's root, but a user may paste the address of any page.
    paths = tuple(page.path for page in PAGES.values() if key[1] != builder.message.address)
    return builder.cache.get("share", key, lambda: share.share(*key, paths))


def _exercise(builder: FrameBuilder) -> dict[str, Any]:
    """The link is that of the sheet once there is one, and until then of the exercise in the form."""
    draft, scene, fault, made = builder.workspace.draft, builder.scene, "", None
    try:
        made = draft.exercise(scene)
    except SceneError as error:
        fault = str(error)
    linked = draft.exercises or ([made] if made else [])
    query = f"lesson={sheet.name_of(linked)}" if linked else None
    fits = query is not None and len(query) <= MAX_QUERY_LENGTH
    return {
        "draft": draft,
        "form": draft.form,
        "made": made,
        "fault": fault or builder.display.notice,
        "preview": markdown.as_html(made.prompt) if made and re.search(r"[$*_`#|\\]", made.prompt) else "",
        "share": _link(builder, query if fits else None, lessons.PAGE.path),
        "has_query": query is not None,
        "points": {
            str(row + 1): name_of(row, scene.names) for row in range(min(len(scene.points), MAX_NAMED))
        },
        "display": builder.display,
        "TASKS": TASKS,
        "LEVELS": {str(level): f"Level {level}: {title}" for level, title in practice.LEVELS.items()},
        "MAX_LETTERS": MAX_LETTERS,
    }
