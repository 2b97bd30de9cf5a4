"""How one server is set up: where it is reached, who may use it, and how much at a time."""

import re
from dataclasses import dataclass, field
from ipaddress import IPv4Address, IPv6Address, ip_address
from urllib.parse import urlsplit

from analyzer.limits import Limits

_HOST = re.compile(r"([A-Za-z0-9._-]+|\[[0-9A-Fa-f:.]+\])(:[0-9]{1,5})?")


@dataclass(frozen=True)
class Settings:
    """Each field but `limits` is a flag of `tortuga serve`; docs/hosting.md describes them."""

    host: str = "127.0.0.1"
    port: int = 8199
    auth: bool = False
    private: bool = False
    url: str = ""
    allow_host: tuple[str, ...] = ()
    proxy: str = ""
    threads: int = 32
    workers: int = 2
    queue: int = 16
    work_rate: int = 120
    signin_rate: int = 10
    limits: Limits = field(default_factory=Limits)

    @property
    def names(self) -> set[str]:
        """The host names and addresses that the server was given."""
        # To a socket, an empty address means every address.
        given = (host_name(self.host) or "0.0.0.0", urlsplit(self.url).netloc, *self.allow_host)
        return {host_name(name) for name in given if name}

    @property
    def needs_token(self) -> bool:
        """Whether writing takes a token. Any sign that others can reach the server says yes."""
        reachable = bool(self.proxy) or not all(is_loopback(name) for name in self.names)
        return self.auth or self.private or reachable

    @property
    def on_every_address(self) -> bool:
        address = _address(host_name(self.host))
        return address is not None and address.is_unspecified

    def answers_to(self, host: str) -> bool:
        """Whether a request's `Host` is this server. Any other name may be a rebound one."""
        if not _HOST.fullmatch(host):
            return False
        name = host_name(host)
        if name in self.names or is_loopback(name):
            return True
        return self.on_every_address and _address(name) is not None


def host_name(host: str) -> str:
    """A `Host` header or an address, without its port and brackets, in lower case."""
    host = host.strip().lower()
    if host.startswith("["):
        return host[1:].partition("]")[0]
    return host if host.count(":") > 1 else host.partition(":")[0].removesuffix(".")


def is_loopback(name: str) -> bool:
    address = _address(name)
    return name == "localhost" or (address is not None and address.is_loopback)


def _address(name: str) -> IPv4Address | IPv6Address | None:
    try:
        return ip_address(name)
    except ValueError:
        return None
