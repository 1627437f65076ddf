"""A page's HTML. The first also holds the opening screen, which shows before anything else has loaded."""

import json
import re
from pathlib import Path
from typing import Any

import jinja2
from markupsafe import Markup

from playground.engine.page import Page
from playground.engine.session import Session
from playground.figures.theme import DARK, LIGHT
from playground.hosts.site.builder.picture import picture
from playground.scene.link import FOREIGN_PREFIXES
from playground.templating import environment

PICTURE_SIZES = {"wide": (800, 520), "narrow": (310, 310)}
_JINJA = environment(loader=jinja2.FileSystemLoader(Path(__file__).parent), undefined=jinja2.StrictUndefined)


def page_html(page: Page, site: dict[str, Any], code: dict[str, bytes]) -> str:
    def own(*names: str) -> Markup:
        return Markup("".join(code[f"hosts/site/web/{name}"].decode() for name in names))

    # As web/main.js has them: later rules win.
    sheets = sorted(
        (name for name in code if name.startswith("web/css/")),
        key=lambda name: ("small" in name, "layout" not in name),
    )
    return _JINJA.get_template("page.html").render(
        page=page,
        site=site | {"page": page.name, "path": page.path, "foreign": FOREIGN_PREFIXES},
        palettes=[(name, LIGHT[name], DARK[name]) for name in LIGHT],
        style=own("page.css"),
        script=own("opening.js", "start.js"),
        opening="" if page.path else _opening(page, code["web/workbench.html"].decode()),
        opening_style=Markup("".join(code[name].decode() for name in sheets)),
    )


def _opening(page: Page, workbench: str) -> Markup:
    session = Session()
    parts = json.loads(session.answer(page.name))["parts"]
    scene, template = session.workspace(page.workspace).scene, _JINJA.get_template("picture.html")
    pictures = "".join(
        template.render(picture(scene, *shape), size=size) for size, shape in PICTURE_SIZES.items()
    )
    filled = re.sub(
        r'data-slot="(\w+)"[^>]*>',
        lambda slot: slot[0] + parts.get(f"slot:{slot[1]}", {}).get("value", ""),
        workbench,
    )
    return Markup(re.sub(r'data-testid="canvas"[^>]*>', lambda canvas: canvas[0] + pictures, filled))
