"""The `tortuga` command. Each command parses its arguments, calls the library and shows."""

import io
import os
import sys
from importlib import import_module
from typing import IO, Any

import click

from analyzer.cli.options import LANGUAGE_OPTION, begin_json, print_json, printable
from analyzer.problems import Refusal
from analyzer.words import joined, say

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
    "no-such-game": say("`tortuga games` lists the games."),
    "no-store": say("Name one with --store DIR."),
    "not-a-store": say("Name a store, or a new folder, with --store DIR."),
}


class _Failure(click.ClickException):
    """Its message is the whole line, since click's own "Error:" knows no language."""

    def show(self, file: IO[Any] | None = None) -> None:
        click.echo(self.message, file, err=True)


def _with_language(command: click.Command) -> click.Command:
    if LANGUAGE_OPTION not in command.params:
        command.params.append(LANGUAGE_OPTION)
    for subcommand in getattr(command, "commands", {}).values():
        _with_language(subcommand)
    return command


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
        return _with_language(getattr(import_module(f"{__name__}.{module}"), name))

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except click.UsageError as error:
            vars(error)["message"] = printable(error.message)
            raise
        except click.ClickException as error:
            raise _Failure(printable(say("Error: {cause}", cause=error.message))) from error
        except Refusal as refusal:
            message = joined([refusal.message, ADVICE.get(refusal.code, "")])
            if begin_json():
                print_json({"error": {"code": refusal.code, "message": message}})
            raise _Failure(printable(say("Error: {cause}", cause=message))) from refusal


@click.group(
    cls=_Commands,
    params=[LANGUAGE_OPTION],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="tortuga-analyzer")
def main() -> None:
    """Replays and strategy statistics for Tortuga 2199 and its Wreck Bay expansion."""
