"""The page set-up and navigation around every page."""

import streamlit as st


def run_app() -> None:
    st.set_page_config(page_title="SVM Playground", page_icon="📐", layout="wide")
    from playground.hosts.streamlit.tabs import PAGES  # loads beside the server's start

    pages = [
        st.Page(f"pages/{name}.py", title=page.title, url_path=page.path or None, default=not page.path)
        for name, page in PAGES.items()
    ]
    # The workbench draws the links. Streamlit's own would drop the scene from the address.
    st.navigation(pages, position="hidden").run()
