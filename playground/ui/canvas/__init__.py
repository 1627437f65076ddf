"""The one component that every page uses: its Python side."""

import gzip
import json
import zlib
from collections.abc import Callable
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import streamlit as st
from streamlit.components.v1 import declare_component

KEY = "workbench"
HERE = Path(__file__).parent
PLOTLY = "plotly.min.js.gz"


class Component(NamedTuple):
    mount: Callable[..., Any]
    scratch: TemporaryDirectory[str]


def latest_message() -> object:
    return st.session_state.get(KEY, {}).get("message")


def preload() -> None:
    """Have the browser start on Plotly, which takes it longer than Python needs for the first frame."""
    # A server can outlive its temporary files.
    if not Path(_component().scratch.name, PLOTLY).exists():
        _component.clear()
    _component().mount(key="preload")


def show(frame: bytes) -> None:
    _component().mount(key=KEY, data=frame, on_message_change=lambda: None)


@st.cache_resource(show_spinner=False)
def _component() -> Component:
    """Streamlit sends a component's own code again on every run, so that is only a loader for the rest."""
    # Compressed once. Streamlit would do it for each visitor, and a class arrives all together.
    scratch = TemporaryDirectory(prefix="svm-playground-")
    plotly = files("plotly").joinpath("package_data/plotly.min.js").read_bytes()
    Path(scratch.name, PLOTLY).write_bytes(gzip.compress(plotly, compresslevel=2, mtime=0))
    setup = {"app": _serve("app", HERE / "static"), "plotly": _serve("plotly", Path(scratch.name)) + PLOTLY}
    loader = (HERE / "loader.js").read_text(encoding="utf-8")
    code = f"const SETUP = {json.dumps(setup)};\n{loader}"
    return Component(st.components.v2.component(KEY, js=code, isolate_styles=False), scratch)


def _serve(name: str, folder: Path) -> str:
    """Serve a folder from this server. Its URL changes with its files, so browsers never use stale copies."""
    version = zlib.crc32(b"".join(path.read_bytes() for path in sorted(folder.iterdir())))
    # The only static route that Streamlit offers to code that is not installed, as on Community Cloud.
    return f"component/{declare_component(f'{name}-{version:x}', path=folder).name}/"
