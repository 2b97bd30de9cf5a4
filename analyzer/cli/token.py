"""`tortuga token`: make, list and revoke access tokens."""

from pathlib import Path

import click

from analyzer.cli.options import echo, json_option, limits, print_json, printable, store_option
from analyzer.cli.serve import site_address
from analyzer.store import Store
from analyzer.words import say
from dashboards.auth.tokens import INVITATION, STATUSES, Tokens, signin_link
from dashboards.auth.users import LOCAL, ROLES, Role

admin_option = click.option("--admin", is_flag=True, help="May change or erase any game.")


@click.group()
def token() -> None:
    """Make, list and revoke access tokens."""


@token.command()
@click.argument("name")
@admin_option
@json_option
@store_option
def make(name: str, admin: bool, as_json: bool, store_dir: Path) -> None:
    """Make a token for the member NAME, and print it once."""
    role: Role = "admin" if admin else "member"
    made, secret = Tokens(Store(store_dir)).make(name, role, LOCAL.name, limits())
    if as_json:
        print_json(made.to_json() | {"token": secret})
        return
    told = say(
        "Token {id} for {name} ({role}). It is shown only now:",
        id=made.id,
        name=made.name,
        role=ROLES[role],
    )
    echo(told, err=True)
    click.echo(secret)


@token.command()
@click.argument("name")
@admin_option
@click.option(
    "--url",
    envvar="TORTUGA_URL",
    show_envvar=True,
    required=True,
    callback=site_address,
    metavar="URL",
    help="The address that users type.",
)
@json_option
@store_option
def invite(name: str, admin: bool, url: str, as_json: bool, store_dir: Path) -> None:
    """Print a sign-in link for the member NAME that works once, within a day."""
    role: Role = "admin" if admin else "member"
    made, secret = Tokens(Store(store_dir)).make(name, role, LOCAL.name, limits(), INVITATION)
    link = signin_link(url, secret)
    if as_json:
        print_json(made.to_json() | {"link": link})
        return
    told = say(
        "Invitation for {name} ({role}), good until {time}:",
        name=made.name,
        role=ROLES[role],
        time=made.expires or "",
    )
    echo(told, err=True)
    click.echo(link)


@token.command("list")
@json_option
@store_option
def list_(as_json: bool, store_dir: Path) -> None:
    """List the tokens, without their secrets."""
    tokens = Tokens(Store(store_dir)).all()
    if as_json:
        print_json({"tokens": [one.to_json() for one in tokens]})
    elif not tokens:
        echo(say("There are no tokens. `tortuga token make NAME` makes one."), err=True)
    else:
        rows: list[tuple[str, ...]] = [("ID", say("ROLE"), say("STATUS"), say("MADE"), say("NAME"))]
        for one in tokens:
            rows.append((one.id, ROLES[one.role], STATUSES[one.status], str(one.day), one.name))
        table = [[printable(cell) for cell in row] for row in rows]
        widths = [max(map(len, column)) for column in zip(*table, strict=True)]
        for row in table:
            click.echo("  ".join(map(str.ljust, row, widths)).rstrip())


@token.command()
@click.argument("id_or_name", metavar="ID|NAME")
@json_option
@store_option
def revoke(id_or_name: str, as_json: bool, store_dir: Path) -> None:
    """Revoke one token by its ID, or all of the member NAME's. It takes effect at once."""
    revoked = Tokens(Store(store_dir)).revoke(id_or_name, LOCAL.name)
    if as_json:
        print_json({"tokens": [one.to_json() for one in revoked]})
        return
    for one in revoked:
        echo(say("Revoked token {id} of {name}.", id=one.id, name=one.name))
