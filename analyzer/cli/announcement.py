"""What `tortuga serve` says as it starts: where it is, where the games are, and how to get in."""

from ipaddress import ip_address

import ifaddr

from analyzer.words import either, joined, say
from dashboards.auth.tokens import INVITATION, signin_link
from dashboards.auth.users import LOCAL
from dashboards.web.context import Site
from dashboards.web.settings import host_name, is_loopback


def announcement(site: Site, local_url: str, port: int, is_new: bool) -> str:
    """On the first start that asks for tokens, this also makes the admin's invitation."""
    settings = site.settings
    nearby = _network_urls(port) if settings.on_every_address else []
    lines = [
        say("Tortuga Analyzer is at {url}", url=local_url),
        _store_line(str(site.store.path.resolve()), is_new),
    ]
    if settings.url:
        lines.append(say("Its users reach it at {url}", url=settings.url))
    elif nearby:
        lines.append(say("A phone on the same network reaches it at {url}", url=either(nearby)))
    elif settings.on_every_address:
        lines.append(say("Others reach it at this machine's IP address; a name needs --url."))
    elif is_loopback(host_name(settings.host)):
        lines.append(
            say("Only this computer can reach it. For phones, start it with --host 0.0.0.0")
        )
    if settings.private:
        lines.append(say("Reading and writing need a token; `tortuga token make NAME` makes one."))
    elif settings.needs_token:
        lines.append(say("Writing and SQL need a token; `tortuga token make NAME` makes one."))
    if settings.needs_token and not site.tokens.all():
        _, secret = site.tokens.make("admin", "admin", LOCAL.name, settings.limits, INVITATION)
        lines.append(
            say("Sign in as the admin. This link works once, for a day, and is shown only now:")
        )
        # Invitations name the address by which the admin came, so a phone must reach that one.
        lines.append(signin_link(settings.url or next(iter(nearby), local_url), secret))
        if settings.on_every_address and not settings.url:
            lines.append(say("If that address does not open, put another of this machine's in it."))
    return joined(lines, "\n")


def _store_line(folder: str, is_new: bool) -> str:
    if not is_new:
        return say("Your games are in {folder}", folder=folder)
    return say(
        "This is a new store, with no games yet: {folder}\n"
        "If you have games in another folder, stop this and name that one with --store.",
        folder=folder,
    )


def _network_urls(port: int) -> list[str]:
    """This machine's own addresses. Home networks come first, before those of VPNs and Docker."""
    names = [ip.ip for one in ifaddr.get_adapters() for ip in one.ips if isinstance(ip.ip, str)]
    usable = [name for name in names if not (is_loopback(name) or ip_address(name).is_link_local)]
    usable.sort(key=lambda name: not name.startswith("192.168."))
    return [f"http://{name}:{port}" for name in usable]
