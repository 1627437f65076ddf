"""Starts the Streamlit server for the svm-playground command."""

import signal
import sys
from pathlib import Path

PACKAGE = Path(__file__).parents[2]


def streamlit_arguments(lan_address: str | None, port: int | None, open_browser: bool) -> list[str]:
    # A wheel carries the script inside the package. A checkout has it on top.
    script = next(
        path for folder in (PACKAGE / "app", PACKAGE.parent) if (path := folder / "streamlit_app.py").exists()
    )
    return [
        *("run", str(script)),
        *("--server.address", "0.0.0.0" if lan_address else "127.0.0.1"),
        # Named outright, or Streamlit would ask another host for this machine's public address.
        *("--browser.serverAddress", lan_address or "127.0.0.1"),
        *("--server.headless", str(not open_browser)),
        *(("--server.port", str(port)) if port else ()),
    ]


def serve(lan_address: str | None, port: int | None, open_browser: bool) -> None:
    from streamlit.web import cli

    # The server shuts down on Ctrl+C and then passes it on, which Streamlit would report as a failure.
    signal.signal(signal.SIGINT, lambda *_: sys.exit())
    cli.main(streamlit_arguments(lan_address, port, open_browser), prog_name="streamlit")
