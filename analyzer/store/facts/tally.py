"""One pass over a game's events, which counts everything that the fact tables need."""

from functools import lru_cache
from typing import Final

from analyzer.game import events as ev
from analyzer.game.actions import NOBODY
from analyzer.game.cards.events import Drew, Offered, Played
from analyzer.game.names import SECTORS, SYSTEM_FAILURE, WRECK_BAY, card_key
from analyzer.game.replay import Replay
from analyzer.store.facts.habits import (
    OPENING_TURNS,
    STYLE_ROUNDS,
    opening_of,
    place_of,
    style_of,
)
from analyzer.store.facts.rows import (
    HOLDER_COLUMNS,
    INFLUENCE_COLUMNS,
    Cells,
    Row,
    battle_row,
    control_row,
    deck_change_row,
    incident_row,
    round_row,
    turn_row,
)
from analyzer.store.facts.schema import INCIDENTS, STANDINGS
from analyzer.store.facts.totals import SeatTally, SectorTally

SECTOR_NUMBERS: Final = {name: number for number, name in enumerate(SECTORS)}
key_of_card: Final = lru_cache(maxsize=4096)(card_key)


class Tally:
    """Appends a game's rows that follow its events, and keeps the totals for the other tables."""

    def __init__(self, game: str, replay: Replay, winners: int, rows: dict[str, list[Row]]) -> None:
        count = len(replay.log.header.players)
        self.game = game
        self.replay = replay
        self.winners = winners
        self.rows = rows
        self.count = count
        self.turns = replay.log.turns
        self.last_turn = replay.log.turn_count
        self.seats = [SeatTally() for _ in range(count)]
        self.sectors = {name: SectorTally() for name in replay.board.map.names}
        # The columns of `rounds` that there are several of, as they stand.
        self.standing: Cells = dict.fromkeys(INFLUENCE_COLUMNS)
        for name, column in HOLDER_COLUMNS.items():
            self.standing[column] = NOBODY if name in self.sectors else None
        self.influence = [0] * count
        self.sector_influence = [0] * count
        self.held_bits = [0] * count
        self.bought = [0] * count
        self.failures = [0] * count
        self.bank = replay.pack.values["system_failures"]
        self.bank_dry_round: int | None = None
        self.failure_bits = 0
        self.incidents = dict.fromkeys(INCIDENTS, 0)
        self.hits = dict.fromkeys(STANDINGS, 0)
        self.hit_by_chance = 0.0
        self.leader = NOBODY
        self.lead_changes = 0
        self.turn = 0
        self.round = 0
        self.offered: dict[str, int] = {}
        self.taken: dict[str, int] = {}
        self.on_offer: list[str] = []  # this turn, and not yet taken
        self.deeds: list[str] = []
        self.moved = False

    def sources(self, at: int) -> dict[str, int]:
        """A seat's final influence, split by `SOURCES`."""
        seat = self.seats[at]
        known = {
            "sectors": self.sector_influence[at],
            "fights": seat.from_fights,
            "hunts": seat.from_hunts,
            "cards": seat.from_cards,
        }
        known["other"] = self.influence[at] - sum(known.values())
        return known

    def run(self) -> None:
        # The commonest events come first.
        for event in self.replay.events:
            if isinstance(event, Played):
                continue
            if isinstance(event, ev.Entered):
                self.seats[event.seat].ship = event.sector
                self.moved = True
            elif isinstance(event, ev.TurnEnded):
                self._end_turn(event)
            elif isinstance(event, ev.CardGained):
                self._gain(event)
            elif isinstance(event, ev.InfluenceChanged):
                self._score(event)
            elif isinstance(event, ev.ControlChanged):
                self._control(event)
            elif isinstance(event, Drew):
                self._draw(event)
            elif isinstance(event, Offered):
                self._offer(event)
            else:
                self._rare(event)

    def _rare(self, event: ev.Event) -> None:
        if isinstance(event, ev.CardLost):
            self._lose(event)
        elif isinstance(event, ev.Fought):
            self._fight(event)
        elif isinstance(event, ev.MineralTaken):
            self.deeds.append("take a mineral")
        elif isinstance(event, ev.Scouted):
            self.deeds.append("scout")
            if event.surveyed:
                self._incident("survey", event.seat, None, event.sector)
        elif isinstance(event, ev.Pushed):
            self.seats[event.seat].ship = event.sector
        elif isinstance(event, ev.Sabotaged):
            self._sabotage(event)
        elif isinstance(event, ev.MineLaid):
            self._incident("mine laid", event.seat, None, event.sector)
        elif isinstance(event, ev.MineHit):
            self._incident("mine hit", event.owner, event.seat, event.sector)
            if event.failure:
                self._take_from_bank()
        elif isinstance(event, ev.Herded):
            self._incident("herd", event.seat, None, event.sector)
        elif isinstance(event, ev.Summoned):
            self._incident("summon", event.seat, None, event.sector)

    def _change(self, seat: int, card: str, change: int, how: str, sector: str | None) -> None:
        self.rows["deck_changes"].append(
            deck_change_row(
                game_id=self.game,
                round=self.round,
                seat=seat,
                card=card,
                card_key=key_of_card(card),
                change=change,
                how=how,
                sector=sector,
            )
        )

    def _gain(self, event: ev.CardGained) -> None:
        self._change(event.seat, event.card, 1, event.how, event.sector)
        seat = self.seats[event.seat]
        if event.card == SYSTEM_FAILURE:
            self.failures[event.seat] += 1
            self.failure_bits |= 1 << event.seat
            seat.failures += 1
            seat.first_failure_round = seat.first_failure_round or self.round
            if event.how == "inflicted":
                self._take_from_bank()
        if event.how == "bought":
            card = seat.card(event.card)
            card.bought += 1
            if event.card in self.on_offer:
                self.on_offer.remove(event.card)
                self.taken[event.card] = self.taken.get(event.card, 0) + 1
            self.bought[event.seat] += 1
            if self.round <= OPENING_TURNS:
                self.deeds.append(f"buy in {place_of(event.sector)}")
        elif event.how == "hunted":
            card = seat.card(event.card)
            card.hunted += 1
            seat.hunts += 1
            self.deeds.append("hunt")
        else:
            return
        card.first_round = card.first_round or self.round

    def _draw(self, event: Drew) -> None:
        cards = self.seats[event.seat].cards
        for name in event.cards:
            card = cards.get(name)
            if card is not None and card.first_round and card.first_drawn_round is None:
                card.first_drawn_round = self.round

    def _offer(self, event: Offered) -> None:
        self.on_offer.extend(event.cards)
        for name in event.cards:
            self.offered[name] = self.offered.get(name, 0) + 1

    def _lose(self, event: ev.CardLost) -> None:
        self._change(event.seat, event.card, -1, event.how, None)
        if event.card == SYSTEM_FAILURE and self.failures[event.seat]:
            self.failures[event.seat] -= 1
        if event.how == "scrapped":
            seat = self.seats[event.seat]
            seat.scraps += 1
            seat.card(event.card).scrapped += 1
            self.deeds.append("scrap")

    def _score(self, event: ev.InfluenceChanged) -> None:
        self.influence[event.seat] = event.total
        seat, cause = self.seats[event.seat], event.cause
        if cause == "sector":
            return
        if cause == "fight" or cause == "monster":
            seat.from_fights += event.change
        elif cause == "hunt" or (
            cause == "scrap" and event.subject in self.replay.board.hunt_cards
        ):
            seat.from_hunts += event.change
        elif cause == "scrap":
            seat.from_cards += event.change

    def _control(self, event: ev.ControlChanged) -> None:
        name, seat, previous = event.sector, event.controller, event.previous
        self.rows["control"].append(
            control_row(
                game_id=self.game,
                turn=self.turn,
                round=self.round,
                sector=name,
                seat=seat,
                previous=previous,
                corrected=event.corrected,
            )
        )
        number, worth = SECTOR_NUMBERS[name], self.replay.pack.influence[name]
        self.standing[HOLDER_COLUMNS[name]] = seat
        if previous != NOBODY:
            self.held_bits[previous] -= 1 << number
            self.sector_influence[previous] -= worth
        if seat == NOBODY:
            return
        self.held_bits[seat] += 1 << number
        self.sector_influence[seat] += worth
        sector = self.sectors[name]
        if sector.last_holder == NOBODY:
            sector.first_round = self.round
        elif sector.last_holder != seat:
            sector.changes += 1
        sector.last_holder = seat
        if not event.corrected:
            self.seats[seat].conquests += 1
            if self.round <= OPENING_TURNS:
                self.deeds.append(f"conquer {place_of(name)}")

    def _fight(self, event: ev.Fought) -> None:
        seat, defender, where = event.seat, event.defender, event.sector
        self.rows["battles"].append(
            battle_row(
                game_id=self.game,
                turn=self.turn,
                round=self.round,
                seat=seat,
                defender=defender,
                sector=where,
                outcome=event.outcome,
                monster=event.monster,
            )
        )
        if event.monster:
            self._incident("unleash", seat, defender, where)
        else:
            self.seats[seat].attacks += 1
            self.deeds.append("attack")

    def _sabotage(self, event: ev.Sabotaged) -> None:
        seat, victim = event.seat, event.victim
        rivals = [score for at, score in enumerate(self.influence) if at != seat]
        best, theirs = max(rivals), self.influence[victim]
        if victim == seat:
            standing = "self"
        elif best == min(rivals):
            standing = "level"
        else:
            standing = "leading" if theirs == best else "trailing"
        self.hits[standing] += 1
        if standing == "leading" or standing == "trailing":
            self.hit_by_chance += rivals.count(best) / len(rivals)
        self._incident("sabotage", seat, victim, WRECK_BAY, standing)
        if event.card == SYSTEM_FAILURE and not event.bank_empty:
            self._take_from_bank()

    def _incident(
        self, kind: str, seat: int, target: int | None, sector: str, standing: str | None = None
    ) -> None:
        self.incidents[kind] += 1
        self.rows["incidents"].append(
            incident_row(
                game_id=self.game,
                turn=self.turn,
                round=self.round,
                kind=kind,
                seat=seat,
                target=target,
                sector=sector,
                standing=standing,
            )
        )

    def _take_from_bank(self) -> None:
        self.bank -= 1
        if not self.bank:
            self.bank_dry_round = self.round

    def _end_turn(self, event: ev.TurnEnded) -> None:
        turn, influence = event.turn, event.influence
        if turn:
            mover = self.turns[turn].seat
            seat = self.seats[mover]
            self.rows["turns"].append(
                turn_row(
                    game_id=self.game,
                    turn=turn,
                    round=self.round,
                    seat=mover,
                    ship=seat.ship,
                    influence=influence,
                    sector_influence=tuple(self.sector_influence),
                    held_bits=tuple(self.held_bits),
                    cards_bought=tuple(self.bought),
                    system_failures=tuple(self.failures),
                )
            )
            if self.round <= STYLE_ROUNDS:
                self._name_habits(mover, self.turns[turn].actions[0].verb == "unnoted")
            best = max(influence)
            if influence.count(best) == 1 and influence.index(best) != self.leader:
                self.lead_changes += self.leader != NOBODY
                self.leader = influence.index(best)
            if turn % self.count == 0 and turn < self.last_turn:
                self._end_round(influence, best)
        self.turn = turn + 1
        self.round = turn // self.count + 1
        self.deeds.clear()
        self.on_offer.clear()
        self.moved = False

    def _name_habits(self, mover: int, unnoted: bool) -> None:
        seat = self.seats[mover]
        seat.unnoted = seat.unnoted or unnoted
        if self.round <= OPENING_TURNS and not unnoted:
            seat.openings[self.round - 1] = opening_of(self.deeds, seat.ship, self.moved)
        went_on = self.last_turn > STYLE_ROUNDS * self.count
        if self.round == STYLE_ROUNDS and went_on and not seat.unnoted:
            changes = self.bought[mover] + seat.scraps
            seat.style = style_of(seat.conquests, seat.attacks, seat.hunts, changes)

    def _end_round(self, influence: tuple[int, ...], best: int) -> None:
        for at, seat in enumerate(self.seats):
            seat.deficit = max(seat.deficit, best - influence[at])
            self.standing[INFLUENCE_COLUMNS[at]] = influence[at]
        self.rows["rounds"].append(
            round_row(
                game_id=self.game,
                round=self.round,
                player_count=self.count,
                winner_bits=self.winners,
                order_known=True,
                failure_bits=self.failure_bits,
                **self.standing,
            )
        )
