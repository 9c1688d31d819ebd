"""Where the server listens, and the address that its links give."""

import socket
from collections.abc import Iterable
from contextlib import suppress
from ipaddress import ip_address
from urllib.parse import quote, unquote, urlsplit

import idna
import psutil

from playmat import InputError
from playmat.errors import quoted

_EVERYWHERE = ("0.0.0.0", "::", "")


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server(
            (host, port), family=family, backlog=1_024, dualstack_ipv6=host == "::"
        )
    except (OSError, ValueError, TypeError) as error:
        cause = str(getattr(error, "strerror", None) or error).partition(" (while")[0]
        message = f"cannot listen on {host} port {port}: {cause}; try another --host or --port"
        raise InputError(message, code="cannot-listen") from None
    # Connections inherit this. Without it, a reply waits 40 ms behind the message before it.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def own_names(host: str) -> list[str]:
    """What a request may call this machine, besides the address that it arrived at."""
    if host not in _EVERYWHERE:
        return [host]
    name = socket.gethostname()
    return [name, f"{name.partition('.')[0]}.local", *_own_addresses(), "127.0.0.1"]


def base_url(host: str, port: int, given: str | None) -> str:
    """What every link begins with, spelt as a browser spells it. It ends in a slash."""
    if given is None:
        name = likeliest_address(_own_addresses()) if host in _EVERYWHERE else host
        return f"{_origin('http', name, port)}/"
    with suppress(ValueError):
        parts = urlsplit(given)
        is_bare = not (parts.query or parts.fragment or parts.username) and parts.port != 0
        if parts.scheme in ("http", "https") and parts.hostname and is_bare:
            path = quote(unquote(parts.path)).rstrip("/")
            return f"{_origin(parts.scheme, parts.hostname, parts.port)}{path}/"
    message = f"--url is an address such as https://cards.example.org, not {quoted(given)}"
    raise InputError(message, code="usage")


def _origin(scheme: str, name: str, port: int | None) -> str:
    name = name if name.isascii() else idna.encode(name, uts46=True).decode()
    name = f"[{name}]" if ":" in name else name
    is_usual = port in (None, 443 if scheme == "https" else 80)
    return f"{scheme}://{name}" if is_usual else f"{scheme}://{name}:{port}"


def likeliest_address(addresses: Iterable[str]) -> str:
    """Home networks mostly use 192.168, then 10; containers and tunnels tend to use the rest."""
    usable = [
        a for a in addresses if not (ip_address(a).is_loopback or ip_address(a).is_link_local)
    ]
    usable.sort(key=lambda address: (not address.startswith("192.168."), address[:3] != "10."))
    return usable[0] if usable else socket.gethostname()


def _own_addresses() -> list[str]:
    """The IPv4 addresses of the interfaces that are up."""
    up = [name for name, interface in psutil.net_if_stats().items() if interface.isup]
    found = [
        a for name, addresses in psutil.net_if_addrs().items() if name in up for a in addresses
    ]
    return [address.address for address in found if address.family == socket.AF_INET]
