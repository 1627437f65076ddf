"""The page set-up and navigation around every page."""

import os

import streamlit as st

from playground.ui import canvas

# BLAS threads gain nothing on matrices this small, and spin on the cores that other visitors need.
# This has to come before NumPy loads.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def run_app() -> None:
    st.session_state["shell"] = True
    st.set_page_config(page_title="SVM Playground", page_icon="📐", layout="wide")
    canvas.preload()
    from playground.ui.screens import PAGES  # after the preload, so that the two overlap

    pages = [
        st.Page(f"pages/{name}.py", title=page.title, url_path=page.path or None, default=not page.path)
        for name, page in PAGES.items()
    ]
    # The workbench draws the links. Streamlit would lay out its own again on every frame of a drag.
    st.navigation(pages, position="hidden").run()


def ensure_shell() -> None:
    """On a fresh server, Streamlit runs a page that is opened by its URL without the main script."""
    if "shell" not in st.session_state:
        run_app()
        st.stop()
