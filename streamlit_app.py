import streamlit as st

from playground.hosts.streamlit import server
from playground.hosts.streamlit.app import run_app


# Streamlit looks for pages/ beside the file that defines this.
def main() -> None:
    run_app()


# Written out here, as Streamlit reads this file's source to find it.
app = st.App(main, routes=server.routes(), middleware=server.MIDDLEWARE, lifespan=server.lifespan)
