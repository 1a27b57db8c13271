import socket
from types import SimpleNamespace

import psutil
import pytest

from whirly.audience.phones.address import choose_address
from whirly.errors import WhirlyError


@pytest.fixture
def interfaces(monkeypatch):
    def pretend(down=(), **addresses):
        listed = {
            n: [SimpleNamespace(family=socket.AF_INET, address=a)] for n, a in addresses.items()
        }
        states = {name: SimpleNamespace(isup=name not in down) for name in addresses}
        monkeypatch.setattr(psutil, "net_if_addrs", lambda: listed)
        monkeypatch.setattr(psutil, "net_if_stats", lambda: states)

    return pretend


def test_the_wifi_comes_before_virtual_and_public_networks(interfaces):
    interfaces(
        ["eth1"], lo="127.0.0.1", virbr0="192.168.122.1", eth0="203.0.113.5",
        eth1="192.168.1.2", wlan0="10.0.0.7",
    )  # fmt: skip
    assert choose_address(None) == "10.0.0.7"
    assert choose_address("192.168.122.1") == "192.168.122.1"
    for host in ("0.0.0.0", "203.0.113.5", "192.168.1.2", "", "::"):
        with pytest.raises(WhirlyError, match=r"give --host 10\.0\.0\.7"):
            choose_address(host)


def test_with_no_private_address_it_says_what_to_do(interfaces):
    interfaces(lo="127.0.0.1", eth0="203.0.113.5")
    with pytest.raises(WhirlyError, match="Wi-Fi"):
        choose_address(None)
    assert choose_address("127.0.0.1") == "127.0.0.1"
