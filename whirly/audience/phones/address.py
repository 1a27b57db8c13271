"""Where the phones' page is served: on one private address of this machine."""

import socket
from ipaddress import IPv4Address, IPv4Network

import psutil

from whirly.formats.advice import AdviceError
from whirly.words import listed

# In the order in which a home's or a school's network is likely to use them.
_PRIVATE = tuple(map(IPv4Network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")))
# Phones cannot reach the networks of containers, virtual machines and tunnels.
_VIRTUAL = (
    "docker", "br-", "veth", "virbr", "vbox", "virtualbox", "vmnet", "vmware", "lxc", "lxd",
    "podman", "tun", "tap", "utun", "wg", "zt",
)  # fmt: skip


def private_addresses() -> list[str]:
    """The likeliest first. They are read from the machine's interfaces: nothing is contacted."""
    states = psutil.net_if_stats()
    found = sorted(
        (interface.lower().startswith(_VIRTUAL), rank, each.address)
        for interface, addresses in psutil.net_if_addrs().items()
        if interface in states and states[interface].isup
        for each in addresses
        if each.family == socket.AF_INET
        for rank, network in enumerate(_PRIVATE)
        if IPv4Address(each.address) in network
    )
    return [address for *_, address in found]


def choose_address(host: str | None) -> str:
    """`host` is the host's own choice, which must be private too, or else the loopback address."""
    if host in ("localhost", "127.0.0.1"):
        return "127.0.0.1"
    addresses = private_addresses()
    if not addresses:
        raise AdviceError(
            "this machine has no private network address that phones could reach",
            "connect it to the guests' Wi-Fi or to a hotspot, or try the page on this machine "
            "with --host 127.0.0.1",
            "connect it to the guests' Wi-Fi or to a hotspot",
        )
    if host is not None and host not in addresses:
        raise AdviceError(
            f"{host!r} is not a private address of this machine",
            f"give --host {listed([*addresses, '127.0.0.1'], 'or')}",
        )
    return host or addresses[0]
