"""`tortuga replay`: a stored game or a log file, at any turn."""

from itertools import islice
from pathlib import Path

import click

from analyzer.cli.naming import named_game
from analyzer.cli.options import json_option, limits, print_json, store_option
from analyzer.game.cards.secrecy import EVERYTHING
from analyzer.game.replay import Replay
from analyzer.game.story.timeline import Timeline
from analyzer.game.story.viewpoint import viewer_named
from analyzer.problems import NotFound, Refusal
from analyzer.store import Store
from analyzer.words import joined, say


@click.command()
@click.argument("game", metavar="GAME|FILE")
@click.option("--turn", type=int, metavar="N", help="0 is the set-up. The default is the end.")
@click.option("--action", type=int, metavar="K", help="Stop after K of that turn's actions.")
@click.option(
    "--view",
    metavar="WHO",
    help="Tell a full log card by card, as `all`, the `table` or one player knew it.",
)
@json_option
@store_option
def replay(
    game: str,
    turn: int | None,
    action: int | None,
    view: str | None,
    as_json: bool,
    store_dir: Path,
) -> None:
    """Show a game's story and its board after a turn."""
    store = Store(store_dir)
    played = _from_file(Path(game), store) if _is_file(game) else named_game(store, game).replay()
    header = played.log.header
    if header.detail == "result" and turn is None and not as_json:
        from analyzer.cli.replay_text import show_result

        show_result(played)
        return
    timeline = Timeline(played)
    viewer = EVERYTHING if view is None else viewer_named(view, header.players)
    position = timeline.position(timeline.step_of(turn, action), viewer)
    if as_json:
        print_json(position.to_json())
    else:
        from analyzer.cli.replay_text import show_position

        show_position(played, position, viewer, every_card=view is not None)


def _is_file(text: str) -> bool:
    """An id is only letters and digits, so anything else was meant as a path."""
    return not text.strip().isalnum() or (len(text) < 200 and Path(text).is_file())


def _from_file(path: Path, store: Store) -> Replay:
    from analyzer.formats import read_path
    from analyzer.service.checking import PackFinder, examine

    readings = list(islice(read_path(path, limits()), 2))
    name = str(path)
    if not readings:
        raise NotFound("no-game", say("{file} holds no game.", file=name))
    if len(readings) > 1:
        raise Refusal(
            "several-games",
            say(
                "{file} holds several games. Store them with `tortuga import`, and replay one by "
                "its id.",
                file=name,
            ),
        )
    entry, game = examine(readings[0], PackFinder(store))
    if game is None:
        places = [f"{name}:{one.line}" if one.line else name for one in entry.problems]
        told = [
            joined([at, one.message], ": ") for at, one in zip(places, entry.problems, strict=True)
        ]
        raise Refusal("refused", joined(told, "\n"))
    return game
