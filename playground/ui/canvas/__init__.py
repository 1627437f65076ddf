"""The one component that every page uses: its Python side."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

import streamlit as st

from playground.ui import direct
from playground.ui.canvas import files

KEY = "workbench"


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
    paths = {"app": files.APP, "plotly": files.PLOTLY, "socket": direct.PATH}
    loader = Path(__file__).with_name("loader.js").read_text(encoding="utf-8")
    code = f"const PATHS = {json.dumps(paths)};\n{loader}"
    return st.components.v2.component(KEY, js=code, isolate_styles=False)
