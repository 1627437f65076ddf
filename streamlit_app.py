import streamlit as st

from playground.ui import server, shell


# Streamlit looks for pages/ beside the file that defines this.
def main() -> None:
    shell.run_app()


app = st.App(main, routes=server.routes(), lifespan=server.lifespan)
