"""A visitor's desks, and the fragment that runs on every gesture."""

from dataclasses import replace
from urllib.parse import urlencode

import streamlit as st

from playground.ui import canvas
from playground.ui.desk import Desk
from playground.ui.message import read_message
from playground.ui.screens import PAGES, answer


def desk(name: str) -> Desk:
    # Under a key of their own, as Streamlit drops widgets' state on a page switch.
    desks: dict[str, Desk] = st.session_state.setdefault("desks", {})
    if name not in desks:
        desks[name] = Desk.opened(name, None if desks else urlencode(st.query_params.to_dict()))
    return desks[name]


@st.fragment
def workbench(page: str) -> None:
    here = desk(PAGES[page].desk)
    message = read_message(canvas.latest_message())
    with here.lock:
        receipt = here.receive(message)
        if page != "data":
            here.memo.forget("table")
        frame = answer(here, page, receipt)
    if receipt.adopt:
        own = desk("own")
        own.wants = ""
        own.record(replace(here.scene, lesson="", step=1, answer=0, show=here.scene.show | {"fit", "hinge"}))
    canvas.show(frame)
