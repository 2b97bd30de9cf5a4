"""The `tortuga` command. Each command parses its arguments, calls the library and shows."""

import io
import os
import sys
from importlib import import_module
from typing import Any

import click

# Our matrices are small, and OpenBLAS's threads spend more on spinning than they save.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

# A command's module is imported only when it runs, so that none pays for another's libraries.
COMMANDS = {
    "serve": "serve:serve",
    "check": "intake:check",
    "import": "intake:import_",
    "games": "games:games",
    "replay": "replay:replay",
    "export": "export:export",
    "stats": "stats:stats",
    "sql": "sql:sql",
    "analyse": "analyse:analyse",
    "simulate": "simulate:simulate",
    "experiment": "experiment:experiment",
    "pack": "pack:pack",
    "token": "token:token",
    "alias": "alias:alias",
    "retract": "maintenance:retract",
    "separate": "maintenance:separate",
    "purge": "maintenance:purge",
    "verify": "maintenance:verify",
    "compact": "maintenance:compact",
    "rebuild": "maintenance:rebuild",
    "backup": "maintenance:backup",
}
# The library knows no flag, so the way on from these refusals is added here.
ADVICE = {
    "no-such-game": "`tortuga games` lists the games.",
    "no-store": "Name one with --store DIR.",
    "not-a-store": "Name a store, or a new folder, with --store DIR.",
}


class _Commands(click.Group):
    def main(self, *arguments: Any, **options: Any) -> Any:
        # On Windows a pipe or a file gets the code page, which may have no letter "Ł".
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding="utf-8", errors="backslashreplace")
        return super().main(*arguments, **options)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        module, _, name = COMMANDS[cmd_name].partition(":")
        command: click.Command = getattr(import_module(f"{__name__}.{module}"), name)
        return command

    def invoke(self, ctx: click.Context) -> object:
        from analyzer.cli.options import begin_json, print_json, printable
        from analyzer.problems import Refusal

        try:
            return super().invoke(ctx)
        except Refusal as refusal:
            message = f"{refusal.message} {ADVICE.get(refusal.code, '')}".rstrip()
            if begin_json():
                print_json({"error": {"code": refusal.code, "message": message}})
            raise click.ClickException(printable(message)) from refusal


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="tortuga-analyzer")
def main() -> None:
    """Replays and strategy statistics for Tortuga 2199 and its Wreck Bay expansion."""
