"""The page set-up and navigation around every page."""

import streamlit as st

from playground.ui.screens import PAGES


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
