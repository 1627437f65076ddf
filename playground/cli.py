"""The svm-playground command."""

import argparse
import socket
from contextlib import suppress
from ipaddress import ip_address

import psutil

from playground.hosts.streamlit.launcher import serve


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="svm-playground", description="Start SVM Playground.")
    parser.add_argument(
        "--port", type=int, help="the port to listen on (default: the first free one from 8501)"
    )
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    parser.add_argument("--lan", action="store_true", help="let other computers on the network connect")
    options = parser.parse_args(arguments)
    address = lan_address() if options.lan else None
    if options.lan and not address:
        parser.error("--lan found no network. Join the room's Wi-Fi or start a hotspot, and try again.")
    serve(address, options.port, open_browser=not options.no_browser)


def lan_address() -> str | None:
    """The address that leads to the gateway or, on a network without one, that of an interface in use."""
    in_use = [name for name, state in psutil.net_if_stats().items() if state.isup]
    interfaces = psutil.net_if_addrs()
    found = [
        ip_address(entry.address)
        for name in in_use
        for entry in interfaces.get(name, [])
        if entry.family == socket.AF_INET
    ]
    routed = _routed_address()
    usable = (address for address in found if not address.is_loopback)
    best = min(usable, key=lambda address: (str(address) != routed, address.is_link_local), default=None)
    return None if best is None else str(best)


def _routed_address() -> str | None:
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        # This only looks up a route, to an address reserved for examples. Nothing is sent.
        probe.connect(("192.0.2.1", 9))
        return str(probe.getsockname()[0])
    return None


if __name__ == "__main__":
    main()
