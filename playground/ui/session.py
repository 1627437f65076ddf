"""A visit as Streamlit sees it: the first frame of each page, and any that the direct socket cannot carry."""

from urllib.parse import urlencode

import streamlit as st

from playground.ui import canvas
from playground.ui.message import read_message
from playground.ui.visit import Visit


def visit() -> Visit:
    # Under a key of its own, as Streamlit drops widgets' state on a page switch.
    if "visit" not in st.session_state:
        st.session_state["visit"] = Visit(urlencode(st.query_params.to_dict()))
    current: Visit = st.session_state["visit"]
    return current


@st.fragment
def workbench(page: str) -> None:
    canvas.show(visit().answer(page, read_message(canvas.latest_message())))
