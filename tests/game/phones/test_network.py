"""Listening on the local network, with the bind and the list of addresses both replaced."""

from types import SimpleNamespace

import pytest

from game.phones import network
from rules.base.errors import BadInput


@pytest.fixture
def binds(monkeypatch):
    made = []

    def create_server(address, family):
        made.append(address)
        if address[1] == 5000:
            raise OSError(98, "Address already in use (while attempting to bind)")

    monkeypatch.setattr(network.socket, "create_server", create_server)
    return made


def adapters(monkeypatch, **addresses):
    listed = [SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)]) for name, ip in addresses.items()]
    monkeypatch.setattr(network.ifaddr, "get_adapters", lambda: listed)


def test_it_listens_everywhere_by_default(binds, monkeypatch):
    monkeypatch.delenv("WARTABLE_HOST")
    network.listen(network.default_host(), None)
    assert binds == [("0.0.0.0", 8741)]


def test_a_busy_port_gives_way_only_if_it_was_not_asked_for(binds):
    network.listen("127.0.0.1", None, last_port=5000)
    assert [port for _, port in binds] == [5000, 0]
    with pytest.raises(BadInput, match=r"port 5000: Address already in use\.$"):
        network.listen("127.0.0.1", 5000)


def test_the_rooms_own_network_comes_first(monkeypatch):
    adapters(
        monkeypatch, lo="127.0.0.1", docker0="172.17.0.1", eth0="10.0.0.4", wlan0="192.168.1.20", six=("fe80::1", 0, 2)
    )
    assert network.addresses("0.0.0.0") == ["192.168.1.20", "10.0.0.4", "172.17.0.1"]
    assert network.addresses("10.0.0.4") == ["10.0.0.4"]
    adapters(monkeypatch, lo="127.0.0.1")
    assert network.addresses("0.0.0.0") == ["127.0.0.1"]
