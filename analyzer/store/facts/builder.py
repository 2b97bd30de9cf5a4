"""Turns replayed games into rows of the fact tables."""

from typing import Final

import pyarrow as pa

from analyzer.game.actions import ScoreSheet
from analyzer.game.figures import sector_figure
from analyzer.game.log import Header, round_of
from analyzer.game.map import map_of
from analyzer.game.names import SECTORS, fold, is_anonymous, person_key
from analyzer.game.replay import Replay
from analyzer.game.result import Result
from analyzer.store.facts.outcome import lead_of, share_of
from analyzer.store.facts.rows import (
    HOLDER_COLUMNS,
    INFLUENCE_COLUMNS,
    Cells,
    Row,
    card_row,
    card_total_row,
    cells_of,
    game_row,
    round_row,
    seat_row,
    sector_row,
    table_of,
)
from analyzer.store.facts.schema import SCHEMAS
from analyzer.store.facts.summary import summary_of
from analyzer.store.facts.tally import Tally, key_of_card
from analyzer.store.facts.totals import CardTally

_INFLUENCE_FIGURES: Final = {name: sector_figure("influence", name) for name in SECTORS}
_NO_PLAY: Final[Cells] = dict.fromkeys(
    SCHEMAS["seats"].names[SCHEMAS["seats"].get_field_index("from_sectors") :]
)


class FactBuilder:
    """Collects games, and gives their facts as one Arrow table for each of `SCHEMAS`."""

    def __init__(self) -> None:
        self._rows: dict[str, list[Row]] = {name: [] for name in SCHEMAS}  # of the game in hand
        self._cells: dict[str, list[object]] = {name: [] for name in SCHEMAS}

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
        # Rows are much quicker to take apart now, while they are in the processor's cache.
        for name, rows in self._rows.items():
            self._cells[name].extend(cells_of(rows))
            rows.clear()

    def tables(self) -> dict[str, pa.Table]:
        return {name: table_of(cells, SCHEMAS[name]) for name, cells in self._cells.items()}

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
            cells: Cells = {one: scores.get(seat) for seat, one in enumerate(INFLUENCE_COLUMNS)}
            cells.update({one: holds.get(name) for name, one in HOLDER_COLUMNS.items()})
            self._rows["rounds"].append(
                round_row(
                    game_id=game,
                    round=number,
                    player_count=len(header.players),
                    winner_bits=winners,
                    order_known=header.order_known,
                    failure_bits=None,
                    **cells,
                )
            )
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
        texts = [fold(word) for word in (*words, *header.notes, header.ref) if word]
        comeback: int | None = None
        if tally is not None:
            comeback = max([tally.seats[seat].deficit for seat in result.winners])
        self._rows["games"].append(
            game_row(
                game_id=game,
                title=header.title,
                date=header.date,
                place=header.place,
                origin=header.origin,
                detail=header.detail,
                variant=header.variant,
                pack=replay.pack.name,
                pack_hash=replay.pack.hash,
                player_count=len(header.players),
                players=header.players,
                player_keys=[_key(name) for name in header.players],
                winners=[header.players[seat] for seat in result.winners],
                winner_keys=[_key(header.players[seat]) for seat in result.winners],
                winner_bits=winners,
                order_known=header.order_known,
                scores=result.scores,
                sectors=sectors,
                tags=header.tags,
                tag_keys=[fold(tag) for tag in header.tags],
                bots=header.bots,
                search="\n".join(texts),
                ended_by=result.ended_by,
                finished=result.ended_by != "early" and not result.left,
                margin=max([lead for lead in leads if lead is not None], default=None),
                warnings=len(replay.problems),
                turns=turns,
                rounds=None if tally is None else round_of(turns, tally.count),
                comeback=comeback,
                lead_changes=None if tally is None else tally.lead_changes,
                ranks=result.ranks,
                time=header.time.isoformat("minutes") if header.time else None,
                minutes=header.minutes,
            )
        )

    def _add_seats(self, game: str, header: Header, result: Result, tally: Tally | None) -> None:
        ranks = result.ranks
        for seat, name in enumerate(header.players):
            self._rows["seats"].append(
                seat_row(
                    game_id=game,
                    seat=seat,
                    player=name,
                    player_key=_key(name),
                    bot=header.bots[seat] if seat < len(header.bots) else None,
                    player_count=len(header.players),
                    win_share=share_of(result, seat),
                    score=result.scores[seat],
                    rank=ranks[seat],
                    **(_NO_PLAY if tally is None else _play(tally, seat)),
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
                    decided = result.was_margin(name, figure.value)
            self._rows["sectors"].append(
                sector_row(
                    game_id=game,
                    sector=name,
                    player_count=len(result.scores),
                    influence=figure.value,
                    influence_source=figure.source,
                    holder=holder,
                    winner_held=held,
                    decided=decided,
                    first_round=None if tally is None else tally.sectors[name].first_round,
                    changes=None if tally is None else tally.sectors[name].changes,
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
                    card_row(
                        game_id=game,
                        seat=seat,
                        player=person,
                        player_key=key,
                        card=name,
                        card_key=key_of_card(name),
                        bought=card.bought,
                        hunted=card.hunted,
                        scrapped=card.scrapped,
                        first_round=card.first_round,
                        first_drawn_round=card.first_drawn_round,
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
            spare = len(owned) - draws
            self._rows["card_totals"].append(
                card_total_row(
                    game_id=game,
                    card=name,
                    card_key=key_of_card(name),
                    player_count=tally.count,
                    copies=copies,
                    first_round=first or None,
                    offered=tally.offered.get(name, 0),
                    taken=tally.taken.get(name, 0),
                    drawn_share=drawn / draws if draws else None,
                    undrawn_share=undrawn / spare if full and spare else None,
                )
            )


def _play(tally: Tally, at: int) -> Cells:
    seat = tally.seats[at]
    cells: Cells = {
        "conquests": seat.conquests,
        "attacks": seat.attacks,
        "hunts": seat.hunts,
        "cards_bought": tally.bought[at],
        "failures": seat.failures,
        "first_failure_round": seat.first_failure_round,
        "style": seat.style,
    }
    for source, influence in tally.sources(at).items():
        cells[f"from_{source}"] = influence
    for number, opening in enumerate(seat.openings, 1):
        cells[f"opening_{number}"] = opening
    return cells


def _key(player: str) -> str | None:
    return None if is_anonymous(player) else person_key(player)
