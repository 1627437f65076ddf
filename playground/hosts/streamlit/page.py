"""A page as Streamlit runs it: its first frame, and any that the direct socket cannot carry."""

from urllib.parse import urlencode

import streamlit as st

from playground.hosts.streamlit import component
from playground.hosts.streamlit.tabs import Tab


@st.fragment
def workbench(page: str) -> None:
    # Under a key of its own, as Streamlit drops widgets' state on a page switch.
    if "tab" not in st.session_state:
        st.session_state["tab"] = Tab(urlencode(st.query_params.to_dict()))
    component.show(st.session_state["tab"].answer(page, component.latest_message()))
