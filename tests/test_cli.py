import socket
from types import SimpleNamespace

import pytest

from playground import cli
from playground.hosts.streamlit.launcher import streamlit_arguments

LOOPBACK = {"lo": "127.0.0.1"}


@pytest.fixture
def launch(monkeypatch):
    """Runs the command on a made-up network. Gives the addresses that it would listen on, and advertise."""

    def run(arguments, interfaces, routed=None, down=()):
        passed = []
        addresses = {
            name: [SimpleNamespace(family=socket.AF_INET, address=at)] for name, at in interfaces.items()
        }
        states = {name: SimpleNamespace(isup=name not in down) for name in interfaces}
        monkeypatch.setattr(cli.psutil, "net_if_addrs", lambda: addresses)
        monkeypatch.setattr(cli.psutil, "net_if_stats", lambda: states)
        monkeypatch.setattr(cli, "_routed_address", lambda: routed)
        monkeypatch.setattr(
            cli, "serve", lambda *given, **named: passed.extend(streamlit_arguments(*given, **named))
        )
        cli.main(arguments)
        return [
            passed[passed.index(option) + 1] for option in ("--server.address", "--browser.serverAddress")
        ]

    return run


def test_the_command_listens_on_loopback_unless_told(launch):
    assert launch([], LOOPBACK | {"wifi": "192.168.1.7"}) == ["127.0.0.1", "127.0.0.1"]


@pytest.mark.parametrize(
    ("interfaces", "routed", "advertised"),
    [
        ({"vm": "10.0.0.1", "wifi": "192.168.1.7"}, "192.168.1.7", "192.168.1.7"),
        ({"unplugged": "10.0.0.1", "cable": "169.254.3.4", "wifi": "192.168.1.7"}, None, "192.168.1.7"),
        ({"cable": "169.254.3.4"}, None, "169.254.3.4"),
    ],
)
def test_lan_advertises_an_address_that_others_can_reach(launch, interfaces, routed, advertised):
    assert launch(["--lan"], LOOPBACK | interfaces, routed, down=["unplugged"]) == ["0.0.0.0", advertised]


def test_lan_without_a_network_says_so(launch, capsys):
    with pytest.raises(SystemExit):
        launch(["--lan"], LOOPBACK)
    assert "found no network" in capsys.readouterr().err
