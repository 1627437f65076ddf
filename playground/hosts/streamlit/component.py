"""The one component that every page uses: its Python side."""

import json
from collections.abc import Callable
from typing import Any

import streamlit as st

from playground.hosts.streamlit import assets, socket

KEY = "workbench"


def latest_message() -> object:
    return st.session_state.get(KEY, {}).get("message")


def show(frame: bytes) -> None:
    _component()(key=KEY, data=frame, on_message_change=lambda: None)


@st.cache_resource(show_spinner=False)
def _component() -> Callable[..., Any]:
    """Streamlit sends a component's own code again on every run, so that is only a loader for the rest."""
    paths = {"app": assets.APP, "plotly": assets.PLOTLY, "socket": socket.PATH}
    loader = assets.FILES["hosts/streamlit/web/loader.js"].decode()
    code = f"const PATHS = {json.dumps(paths)};\n{loader}"
    return st.components.v2.component(KEY, js=code, isolate_styles=False)
