import streamlit as st

from playground.ui.importer import importer
from playground.ui.session import visit, workbench

source, result = st.columns([2, 3], gap="medium")
with source:
    importer(visit().desk("own"))
with result:
    workbench("data")
