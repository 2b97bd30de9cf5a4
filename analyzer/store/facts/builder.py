"""Turns replayed games into rows of the fact tables."""

from typing import Final

import pyarrow as pa

from analyzer.game.actions import ScoreSheet
from analyzer.game.figures import sector_figure
from analyzer.game.log import MAX_PLAYERS, Header, round_of
from analyzer.game.map import map_of
from analyzer.game.names import SECTORS, card_key, fold, is_anonymous, person_key
from analyzer.game.replay import Replay
from analyzer.game.result import Result
from analyzer.store.facts.outcome import lead_of, rank_of, share_of
from analyzer.store.facts.schema import SCHEMAS
from analyzer.store.facts.summary import summary_of
from analyzer.store.facts.tally import Row, Tally
from analyzer.store.facts.totals import CardTally

_INFLUENCE_FIGURES: Final = {name: sector_figure("influence", name) for name in SECTORS}
_NO_PLAY: Final[Row] = (None,) * (
    len(SCHEMAS["seats"]) - SCHEMAS["seats"].get_field_index("from_sectors")
)


class FactBuilder:
    """Collects games, and gives their facts as one Arrow table for each of `SCHEMAS`."""

    def __init__(self) -> None:
        self._rows: dict[str, list[Row]] = {name: [] for name in SCHEMAS}

    def add(self, game_id: str, replay: Replay) -> None:
        result = replay.result
        if result is None:
            raise ValueError("Only a game with a result has facts.")
        winners = sum([1 << seat for seat in result.winners])
        tally: Tally | None = None
        if replay.log.header.detail == "result":
            sectors = self._add_noted_rounds(game_id, replay, winners)
        else:
            tally = Tally(game_id, replay, winners, self._rows)
            tally.run()
            sectors = replay.board.map.names
            self._add_cards(game_id, result, tally)
            self._rows["summaries"].append(summary_of(tally, result))
        self._add_game(game_id, replay, result, winners, sectors, tally)
        self._add_seats(game_id, replay.log.header, result, tally)
        self._add_sectors(game_id, replay, result, sectors, tally)

    def tables(self) -> dict[str, pa.Table]:
        return {name: _table(rows, SCHEMAS[name]) for name, rows in self._rows.items()}

    def _add_noted_rounds(self, game: str, replay: Replay, winners: int) -> list[str]:
        """Adds a result's `after round` notes, and gives the sectors known to be on its map."""
        header = replay.log.header
        known = set(map_of(header.sectors, header.ring).names if header.sectors else ())
        sheets: dict[int, ScoreSheet] = {}
        for action in replay.log.actions():
            sheet = action.sheet or ScoreSheet()
            known.update([name for name, _ in sheet.holds])
            if action.verb == "after round" and action.amount:
                sheets[action.amount] = sheets.get(action.amount, ScoreSheet()).then(sheet)
        for number, sheet in sorted(sheets.items()):
            scores, holds = dict(sheet.scores), dict(sheet.holds)
            head: Row = (game, number, len(header.players), winners, header.order_known, None)
            influence = [scores.get(seat) for seat in range(MAX_PLAYERS)]
            self._rows["rounds"].append((*head, *influence, *[holds.get(one) for one in SECTORS]))
        return [name for name in SECTORS if name in known]

    def _add_game(
        self,
        game: str,
        replay: Replay,
        result: Result,
        winners: int,
        sectors: list[str],
        tally: Tally | None,
    ) -> None:
        header, turns = replay.log.header, replay.log.turn_count
        words = (header.title, *header.players, header.place, *header.ships, *header.tags)
        leads = [lead_of(result, seat) for seat in result.winners]
        course: Row = (None, None, None)
        if tally is not None:
            comeback = max([tally.seats[seat].deficit for seat in result.winners])
            course = (round_of(turns, tally.count), comeback, tally.lead_changes)
        self._rows["games"].append(
            (
                game,
                header.title,
                header.date,
                header.place,
                header.origin,
                header.detail,
                header.variant,
                replay.pack.name,
                replay.pack.hash,
                len(header.players),
                header.players,
                [_key(name) for name in header.players],
                [header.players[seat] for seat in result.winners],
                [_key(header.players[seat]) for seat in result.winners],
                winners,
                header.order_known,
                result.scores,
                sectors,
                header.tags,
                [fold(tag) for tag in header.tags],
                header.bots,
                "\n".join([fold(word) for word in (*words, *header.notes, header.ref) if word]),
                result.ended_by,
                result.ended_by != "early" and not result.left,
                max([lead for lead in leads if lead is not None], default=None),
                len(replay.problems),
                turns,
                *course,
            )
        )

    def _add_seats(self, game: str, header: Header, result: Result, tally: Tally | None) -> None:
        for seat, name in enumerate(header.players):
            self._rows["seats"].append(
                (
                    game,
                    seat,
                    name,
                    _key(name),
                    header.bots[seat] if seat < len(header.bots) else None,
                    len(header.players),
                    share_of(result, seat),
                    result.scores[seat],
                    rank_of(result, seat),
                    *(_NO_PLAY if tally is None else _play(tally, seat)),
                )
            )

    def _add_sectors(
        self, game: str, replay: Replay, result: Result, sectors: list[str], tally: Tally | None
    ) -> None:
        scored = None not in result.scores
        for name in sectors:
            figure = replay.pack.figures[_INFLUENCE_FIGURES[name]]
            holder = result.holds.get(name)
            held: bool | None = None
            decided: bool | None = None
            if holder is not None:
                held = holder in result.winners
                # Without the scores only a "no" could be known, and counting those would bias.
                if scored:
                    decided = held and (lead_of(result, holder) or 0.0) <= figure.value
            self._rows["sectors"].append(
                (
                    game,
                    name,
                    len(result.scores),
                    figure.value,
                    figure.source,
                    holder,
                    held,
                    decided,
                    None if tally is None else tally.sectors[name].first_round,
                    None if tally is None else tally.sectors[name].changes,
                )
            )

    def _add_cards(self, game: str, result: Result, tally: Tally) -> None:
        rows, full = self._rows["cards"], tally.replay.log.header.detail == "full"
        owners: dict[str, list[tuple[CardTally, float]]] = {name: [] for name in tally.offered}
        for seat, player in enumerate(tally.seats):
            share, person = share_of(result, seat), tally.replay.log.header.players[seat]
            key = _key(person)
            for name, card in player.cards.items():
                rows.append(
                    (
                        game,
                        seat,
                        person,
                        key,
                        name,
                        card_key(name),
                        card.bought,
                        card.hunted,
                        card.scrapped,
                        card.first_round,
                        card.first_drawn_round,
                    )
                )
                if card.first_round:
                    owners.setdefault(name, []).append((card, share))
        for name, owned in owners.items():
            copies = first = draws = 0
            drawn = undrawn = 0.0
            for card, share in owned:
                copies += card.bought + card.hunted
                if card.first_round and (not first or card.first_round < first):
                    first = card.first_round
                if card.first_drawn_round:
                    draws += 1
                    drawn += share
                else:
                    undrawn += share
            self._rows["card_totals"].append(
                (
                    game,
                    name,
                    card_key(name),
                    tally.count,
                    copies,
                    first or None,
                    tally.offered.get(name, 0),
                    tally.taken.get(name, 0),
                    drawn / draws if draws else None,
                    undrawn / (len(owned) - draws) if full and draws < len(owned) else None,
                )
            )


def _table(rows: list[Row], schema: pa.Schema) -> pa.Table:
    if not rows:
        return schema.empty_table()
    columns = zip(zip(*rows, strict=True), schema.types, strict=True)
    return pa.Table.from_arrays([pa.array(cells, kind) for cells, kind in columns], schema=schema)


def _play(tally: Tally, at: int) -> Row:
    seat = tally.seats[at]
    return (
        *tally.sources(at),
        seat.conquests,
        seat.attacks,
        seat.hunts,
        tally.bought[at],
        seat.failures,
        seat.first_failure_round,
        seat.style,
        *seat.openings,
    )


def _key(player: str) -> str | None:
    return None if is_anonymous(player) else person_key(player)
