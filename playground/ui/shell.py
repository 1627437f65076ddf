"""The page set-up and navigation around every page."""

import os

import streamlit as st

from playground.ui import canvas

# BLAS threads gain nothing on matrices this small, and spin on the cores that other visitors need.
# This has to come before NumPy loads.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def run_app() -> None:
    canvas.preload()
    st.set_page_config(page_title="SVM Playground", page_icon="📐", layout="wide")
    from playground.ui.screens import PAGES  # after the preload, so that the two overlap

    pages = [
        st.Page(f"pages/{name}.py", title=page.title, url_path=page.path or None, default=not page.path)
        for name, page in PAGES.items()
    ]
    # The workbench draws the links. Streamlit's own would drop the scene from the address.
    st.navigation(pages, position="hidden").run()
