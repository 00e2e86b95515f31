"""Where the server listens, and the addresses at which a phone may find it."""

import os
import socket
from contextlib import suppress
from ipaddress import ip_address

import ifaddr

from rules.base.errors import BadInput

EVERYWHERE = "0.0.0.0"
USUAL_PORT = 8741
_VIRTUAL = ("docker", "veth", "br-", "virbr", "vmnet", "vbox", "virtual", "hyper-v", "wsl", "tun", "tap", "vpn")


def default_host() -> str:
    return os.environ.get("WARTABLE_HOST") or EVERYWHERE


def listen(host: str, port: int | None, last_port: int = 0) -> socket.socket:
    """With no port: the one last used, so that old links work, or else the usual one, or else any."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        if port is None:
            with suppress(OSError):
                return socket.create_server((host, last_port or USUAL_PORT), family=family)
        return socket.create_server((host, port or 0), family=family)
    except (OSError, TypeError) as error:  # the second is for a name that cannot be encoded
        place = f"{host}, port {port}" if port else host
        cause = str(getattr(error, "strerror", None) or error).split(" (while")[0]
        raise BadInput(f"Wartable cannot listen on {place}: {cause}.") from None


def addresses(host: str) -> list[str]:
    """As they are written in a link, with the likeliest to be the room's own network first."""
    if host not in (EVERYWHERE, "::", ""):
        return [f"[{host}]" if ":" in host else host]
    found = sorted(
        (
            any(word in adapter.nice_name.lower() for word in _VIRTUAL),
            ip_address(each.ip).is_link_local,
            not ip_address(each.ip).is_private,
            not each.ip.startswith("192.168."),
            each.ip,
        )
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str) and not ip_address(each.ip).is_loopback
    )
    return [each[-1] for each in found] or ["127.0.0.1"]
