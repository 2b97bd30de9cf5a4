"""The two charts under the board: the influence race, and who held each sector when."""

from typing import Any, Final

from analyzer.game.names import SPECIAL_SECTORS
from analyzer.game.replay import Replay
from analyzer.game.story.history import Tenure, influence_by_turn, tenures
from analyzer.game.story.words import isolated, map_name
from analyzer.words import listed, say, say_n, term
from dashboards.web.charts import MUTED, Chart, seat_colour, seat_line, seat_marker

# Both charts share their margins, so that a turn lies at the same place in each.
_MARGIN: Final = {"l": 94, "r": 12, "t": 8, "b": 40}


def influence_race(game: Replay) -> Chart:
    names, totals = game.log.header.players, influence_by_turn(game)
    turns = list(range(len(totals)))
    goal = game.pack.values["winning_influence"]
    traces = [
        seat_line(seat, isolated(name), turns, [after[seat] for after in totals])
        for seat, name in enumerate(names)
    ]
    line = {"color": MUTED, "width": 1, "dash": "dot"}
    return Chart(
        _race_finding(names, totals),
        traces,
        [say("Turn"), *names],
        [[turn, *after] for turn, after in enumerate(totals)],
        {
            "margin": _MARGIN,
            "hovermode": "x unified",
            "xaxis": _turn_axis(game),
            "yaxis": {"title": {"text": say("Influence")}, "rangemode": "tozero"},
            "shapes": [
                {
                    "type": "line",
                    "xref": "paper",
                    "x0": 0,
                    "x1": 1,
                    "y0": goal,
                    "y1": goal,
                    "line": line,
                }
            ],
        },
        note=say("Influence after each turn. The dotted line is {goal}, which wins.", goal=goal),
        height=230,
        by_turn=True,
        players=names,
    )


def control_strip(game: Replay) -> Chart:
    names, held, last = game.log.header.players, tenures(game), game.log.turn_count
    sectors = sorted(game.board.map.names, key=lambda name: name not in SPECIAL_SECTORS)
    traces = []
    for seat, name in enumerate(names):
        traces += _tenure_traces(seat, name, [one for one in held if one.seat == seat], last)
    rows = [
        [
            term(one.sector),
            names[one.seat],
            one.taken,
            say("the end") if one.lost is None else one.lost,
        ]
        for one in sorted(held, key=lambda one: sectors.index(one.sector))
    ]
    return Chart(
        _control_finding(held),
        traces,
        [say("Sector"), say("Held by"), say("From turn"), say("Until turn")],
        rows,
        {
            "margin": _MARGIN,
            "barmode": "overlay",
            "bargap": 0.22,
            "xaxis": _turn_axis(game),
            "yaxis": {
                "type": "category",
                "categoryarray": [map_name(name) for name in sectors],
                "range": [len(sectors) - 0.5, -0.5],
                "dtick": 1,
                "automargin": False,
            },
        },
        note=say("Who held each sector when."),
        height=18 * len(sectors) + 48,
        by_turn=True,
        players=names,
    )


def _tenure_traces(seat: int, name: str, held: list[Tenure], last: int) -> list[dict[str, Any]]:
    # A turn is one unit wide and centred on its number, so the cursor falls inside the bar.
    common = {"y": [map_name(one.sector) for one in held]}
    bars = {
        "type": "bar",
        "orientation": "h",
        "base": [one.taken - 0.5 for one in held],
        "x": [(last + 1 if one.lost is None else one.lost) - one.taken for one in held],
        "marker": {"color": seat_colour(seat), "opacity": 0.4, "line": {"width": 0}},
        "hovertext": [
            say(
                "{player} held {sector} from turn {turn}",
                player=isolated(name),
                sector=term(one.sector),
                turn=one.taken,
            )
            for one in held
        ],
        "hoverinfo": "text",
    }
    shapes = {
        "type": "scatter",
        "mode": "markers",
        "x": [one.taken for one in held],
        "marker": seat_marker(seat),
        "hoverinfo": "skip",
    }
    return [common | bars, common | shapes]


def _turn_axis(game: Replay) -> dict[str, Any]:
    turns = game.log.turn_count
    return {
        "title": {"text": say("Turn")},
        "range": [-0.5, turns + 0.5],
        "showgrid": False,
        "zeroline": False,
        **({"dtick": 1} if turns < 10 else {}),
    }


def _race_finding(names: tuple[str, ...], totals: list[tuple[int, ...]]) -> str:
    def leaders(after: tuple[int, ...]) -> list[int]:
        return [seat for seat, total in enumerate(after) if total == max(after)]

    ahead = leaders(totals[-1])
    if len(ahead) > 1:
        players = listed([isolated(names[seat]) for seat in ahead])
        return say("{players} finished level", players=players)
    name = isolated(names[ahead[0]])
    since = 1 + max([at for at, after in enumerate(totals) if leaders(after) != ahead], default=0)
    if since >= len(totals) - 1:
        return say("{player} went ahead on the last turn", player=name)
    return say("{player} led from turn {turn} to the end", player=name, turn=since)


def _control_finding(held: list[Tenure]) -> str:
    sectors = [one.sector for one in held]
    if not sectors:
        return say("Nobody took a sector")
    most = max(map(sectors.count, sectors))
    if most == 1:
        return say("No sector changed hands once it was taken")
    busiest = [name for name in dict.fromkeys(sectors) if sectors.count(name) == most]
    times = {2: say("once"), 3: say("twice")}.get(most) or say_n("{n} time", "{n} times", most - 1)
    if len(busiest) == 1:
        return say("{sector} changed hands {times}", sector=term(busiest[0]), times=times)
    if len(busiest) <= 3:
        named = listed(map(term, busiest))
        return say("{sectors} each changed hands {times}", sectors=named, times=times)
    return say_n(
        "{n} sector changed hands {times}",
        "{n} sectors each changed hands {times}",
        len(busiest),
        times=times,
    )
