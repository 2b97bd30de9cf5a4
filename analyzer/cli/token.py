"""`tortuga token`: make, list and revoke access tokens."""

from pathlib import Path

import click

from analyzer.cli.options import json_option, limits, print_json, printable, store_option
from analyzer.cli.serve import site_address
from analyzer.store import Store
from dashboards.auth.tokens import INVITATION, Tokens, signin_link
from dashboards.auth.users import LOCAL, Role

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
    click.echo(f"Token {made.id} for {made.name} ({made.role}). It is shown only now:", err=True)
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
    click.echo(f"Invitation for {made.name} ({made.role}), good until {made.expires}:", err=True)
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
        click.echo("There are no tokens. `tortuga token make NAME` makes one.", err=True)
    else:
        click.echo(f"{'ID':10}{'ROLE':8}{'STATUS':9}{'MADE':12}NAME")
        for one in tokens:
            click.echo(
                f"{one.id:10}{one.role:8}{one.status:9}{one.made[:10]:12}{printable(one.name)}"
            )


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
        click.echo(f"Revoked token {one.id} of {printable(one.name)}.")
