"""The svm-playground command."""

import argparse
import signal
import sys
from pathlib import Path

PACKAGE = Path(__file__).parent


def streamlit_arguments(arguments: list[str]) -> list[str]:
    parser = argparse.ArgumentParser(prog="svm-playground", description="Start SVM Playground.")
    parser.add_argument(
        "--port", type=int, help="the port to listen on (default: the first free one from 8501)"
    )
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    parser.add_argument("--lan", action="store_true", help="let other computers on the network connect")
    options = parser.parse_args(arguments)
    # A wheel carries the script inside the package. A checkout has it on top.
    script = next(
        path for folder in (PACKAGE / "app", PACKAGE.parent) if (path := folder / "streamlit_app.py").exists()
    )
    return [
        *("run", str(script)),
        *("--server.address", "0.0.0.0" if options.lan else "127.0.0.1"),
        # Named outright, or Streamlit would ask another host for this machine's public address.
        *("--browser.serverAddress", _lan_address() if options.lan else "127.0.0.1"),
        *("--server.headless", str(options.no_browser)),
        *(("--server.port", str(options.port)) if options.port else ()),
    ]


def _lan_address() -> str:
    from streamlit import net_util

    return net_util.get_internal_ip() or "localhost"


def main() -> None:
    arguments = streamlit_arguments(sys.argv[1:])
    from streamlit.web import cli

    # The server shuts down on Ctrl+C and then passes it on, which Streamlit would report as a failure.
    signal.signal(signal.SIGINT, lambda *_: sys.exit())
    cli.main(arguments, prog_name="streamlit")


if __name__ == "__main__":
    main()
