"""The one component that every page uses: its Python side."""

import json
import zlib
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import streamlit as st
from streamlit.components.v1 import declare_component

KEY = "workbench"
HERE = Path(__file__).parent


def latest_message() -> object:
    return st.session_state.get(KEY, {}).get("message")


def preload() -> None:
    """Have the browser start on Plotly, which takes it longer than Python needs for the first frame."""
    _component()(key="preload")


def show(frame: bytes) -> None:
    _component()(key=KEY, data=frame, on_message_change=lambda: None)


@st.cache_resource(show_spinner=False)
def _component() -> Callable[..., Any]:
    """Streamlit sends a component's own code again on every run, so that is only a loader for the rest."""
    plotly = find_spec("plotly")
    assert plotly is not None
    assert plotly.origin is not None
    setup = {
        "app": _serve("app", HERE / "static", "*"),
        "plotly": _serve("plotly", Path(plotly.origin).with_name("package_data"), "plotly.min.js"),
    }
    loader = (HERE / "loader.js").read_text(encoding="utf-8")
    return st.components.v2.component(
        KEY, js=f"const SETUP = {json.dumps(setup)};\n{loader}", isolate_styles=False
    )


def _serve(name: str, folder: Path, pattern: str) -> str:
    """Serve a folder from this server. Its URL changes with its files, so browsers never use stale copies."""
    version = zlib.crc32(b"".join(path.read_bytes() for path in sorted(folder.glob(pattern))))
    # The only static route that Streamlit offers to code that is not installed, as on Community Cloud.
    return f"component/{declare_component(f'{name}-{version:x}', path=folder).name}/"
