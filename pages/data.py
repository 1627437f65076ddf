import streamlit as st

from playground.ui.importer import importer
from playground.ui.session import desk, workbench
from playground.ui.shell import ensure_shell

ensure_shell()
source, result = st.columns([2, 3], gap="medium")
with source:
    importer(desk("own"))
with result:
    workbench("data")
