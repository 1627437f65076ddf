"""The page set-up and navigation around every page."""

import os

import streamlit as st
from threadpoolctl import threadpool_limits

from playground.ui.screens import PAGES

# BLAS threads gain nothing on matrices this small, and spin on the cores that other visitors need.
threadpool_limits(1)
# SciPy brings its own BLAS, which loads later.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def run_app() -> None:
    st.session_state["shell"] = True
    st.set_page_config(page_title="SVM Playground", page_icon="📐", layout="wide")
    pages = [
        st.Page(f"pages/{name}.py", title=page.title, url_path=page.path or None, default=not page.path)
        for name, page in PAGES.items()
    ]
    st.navigation(pages, position="top").run()


def ensure_shell() -> None:
    """On a fresh server, Streamlit runs a page that is opened by its URL without the main script."""
    if "shell" not in st.session_state:
        run_app()
        st.stop()
