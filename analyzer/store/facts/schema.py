"""Every fact table and column, with what it means. `rows.py` makes their rows."""

from typing import Final, NamedTuple

import pyarrow as pa

from analyzer.game.log import MAX_PLAYERS
from analyzer.game.names import SECTORS

# Raise this when a column or its meaning changes: stores then rebuild their facts.
VERSION: Final = 2

INCIDENTS: Final = ("sabotage", "mine laid", "mine hit", "herd", "unleash", "summon", "survey")
STANDINGS: Final = ("leading", "trailing", "level", "self")
FAILURE_GROUPS: Final = ("none", "1 or 2", "3 or more")
SOURCES: Final = ("sectors", "fights", "hunts", "cards", "other")


class Column(NamedTuple):
    name: str
    type: pa.DataType
    description: str


class Table(NamedTuple):
    description: str
    columns: tuple[Column, ...]


def holder_column(sector: str) -> str:
    """The column of `rounds` that says who holds a sector."""
    return "holder_" + sector.lower().replace(" ", "_")


def incident_column(kind: str) -> str:
    """The column of `summaries` that counts a kind of incident."""
    return kind.replace(" ", "_") + "_count"


_TEXT: Final = pa.string()
_TEXTS: Final = pa.list_(pa.string())
_FLAG: Final = pa.bool_()
_TINY: Final = pa.int8()
_INT: Final = pa.int32()
_REAL: Final = pa.float64()
_BY_SEAT: Final = pa.list_(pa.int32())

_GAME: Final = Column("game_id", _TEXT, "The game's id.")
_COUNT: Final = Column("player_count", _TINY, "How many played.")
_SEAT: Final = Column("seat", _TINY, "The player's place in the turn order, from 0.")
_SHARE: Final = Column("win_share", _REAL, "1 for a win, 1/winners for a shared one, else 0.")
_TURN: Final = Column("turn", _INT, "The turn, from 1. The set-up is 0.")
_ROUND: Final = Column("round", _INT, "The round, from 1.")
_WINNERS: Final = Column("winner_bits", _TINY, "The winners: bit n is set if seat n won.")
_ORDERED: Final = Column("order_known", _FLAG, "False if the seats are not the turn order.")

_PLAYER: Final = (
    Column("player", _TEXT, "The player's name."),
    Column("player_key", _TEXT, "The same for one person in every game. Null if unknown."),
)

_GAMES: Final = (
    _GAME,
    Column("title", _TEXT, "The log's title, or empty."),
    Column("date", pa.date32(), "When it was played, if noted."),
    Column("place", _TEXT, "Where it was played, or empty."),
    Column("origin", _TEXT, "played, example, simulated or practice."),
    Column("detail", _TEXT, "result, table or full."),
    Column("variant", _TEXT, "standard or great hunt."),
    Column("pack", _TEXT, "The name of the rules pack that the game is read under."),
    Column("pack_hash", _TEXT, "That pack's hash."),
    _COUNT,
    Column("players", _TEXTS, "The players' names, by seat."),
    Column("player_keys", _TEXTS, "Their keys, by seat. Null for a person unknown."),
    Column("winners", _TEXTS, "The winners' names."),
    Column("winner_keys", _TEXTS, "Their keys."),
    _WINNERS,
    _ORDERED,
    Column("scores", pa.list_(_REAL), "Final influence, by seat. Null where not noted."),
    Column("sectors", _TEXTS, "Every sector known to be on the map."),
    Column("tags", _TEXTS, "The log's tags."),
    Column("tag_keys", _TEXTS, "The tags without letter case or accents."),
    Column("bots", _TEXTS, "The bots of a simulated game, by seat."),
    Column("search", _TEXT, "Title, names, place, ships, tags and notes, folded for searching."),
    Column("ended_by", _TEXT, "influence, tortuga or early. Null if a result does not say."),
    Column("finished", _FLAG, "False if the game ended early or a player left."),
    Column("margin", _REAL, "The winner's influence minus the best other player's."),
    Column("warnings", _INT, "How many warnings the replay gave."),
    Column("turns", _INT, "How many turns were played. 0 for a result."),
    Column("rounds", _INT, "The round of the last turn. Null for a result."),
    Column("comeback", _INT, "The most that a winner trailed the leader by, after any round."),
    Column("lead_changes", _INT, "How often a new player took the sole lead."),
    Column("ranks", pa.list_(_TINY), "The players' places, by seat, as in `seats.rank`."),
    Column("time", _TEXT, "When it began, such as 19:30, if noted."),
    Column("minutes", _INT, "How long it took, if noted."),
)

_SEATS: Final = (
    _GAME,
    _SEAT,
    *_PLAYER,
    Column("bot", _TEXT, "The bot that played this seat, if any."),
    _COUNT,
    _SHARE,
    Column("score", _REAL, "Final influence, if noted."),
    Column("rank", _TINY, "1 for a winner. The rest by noted place, else by score, else level."),
    Column("from_sectors", _INT, "Final influence from sectors. From here on, null for a result."),
    Column("from_fights", _INT, "Net influence from fights, Psychokinetic's included."),
    Column("from_hunts", _INT, "Influence from winning and scrapping Hunt cards."),
    Column("from_cards", _INT, "Influence from scrapping other cards."),
    Column("from_other", _INT, "Net influence from `gain`, `lose` and score corrections."),
    Column("conquests", _INT, "Sectors conquered."),
    Column("attacks", _INT, "Fights started."),
    Column("hunts", _INT, "Hunts won."),
    Column("cards_bought", _INT, "Cards bought."),
    Column("failures", _INT, "System Failures received."),
    Column("first_failure_round", _INT, "The round of the first System Failure received."),
    Column("style", _TEXT, "The play style of rounds 1 to 4, if all are noted and play went on."),
    Column("opening_1", _TEXT, "What the player's first turn did. Null if it was not noted."),
    Column("opening_2", _TEXT, "Likewise for the second turn."),
    Column("opening_3", _TEXT, "Likewise for the third turn."),
)

_TURNS: Final = (
    _GAME,
    _TURN,
    _ROUND,
    Column("seat", _TINY, "Whose turn it was, from 0."),
    Column("ship", _TEXT, "Where that player's ship ended the turn."),
    Column("influence", _BY_SEAT, "Influence after the turn. Seat 0 is item 1 of each list."),
    Column("sector_influence", _BY_SEAT, "The part of it that comes from sectors, by seat."),
    Column("held_bits", _BY_SEAT, f"Sectors held, by seat. From bit 0: {', '.join(SECTORS)}."),
    Column("cards_bought", _BY_SEAT, "Cards bought so far, by seat."),
    Column("system_failures", _BY_SEAT, "System Failures owned, by seat."),
)

_ROUNDS: Final = (
    _GAME,
    _ROUND,
    _COUNT,
    _WINNERS,
    _ORDERED,
    Column(
        "failure_bits", _TINY, "Bit n is set if seat n has had a System Failure. Null: a result."
    ),
    *[
        Column(f"influence_{seat}", _REAL, f"Seat {seat}'s influence. Null if absent or not noted.")
        for seat in range(MAX_PLAYERS)
    ],
    *[
        Column(holder_column(name), _TINY, f"The seat that holds {name}. -1 nobody, null unknown.")
        for name in SECTORS
    ],
)

_SECTORS: Final = (
    _GAME,
    Column("sector", _TEXT, "The sector's name."),
    _COUNT,
    Column("influence", _INT, "What the sector is worth under the game's pack."),
    Column("influence_source", _TEXT, "That figure's source: rulebook, reported, assumed or box."),
    Column("holder", _TINY, "The seat that holds it at the end. -1 nobody, null unknown."),
    Column("winner_held", _FLAG, "Whether a winner holds it at the end. Null if unknown."),
    Column("decided", _FLAG, "Whether it was the margin of victory. Null if unknown."),
    Column("first_round", _INT, "The round in which it was first taken."),
    Column("changes", _INT, "How often it passed to another player after that. Null: a result."),
)

_CONTROL: Final = (
    _GAME,
    _TURN,
    _ROUND,
    Column("sector", _TEXT, "The sector's name."),
    Column("seat", _TINY, "Who controls it now. -1 is nobody."),
    Column("previous", _TINY, "Who controlled it before. -1 is nobody."),
    Column("corrected", _FLAG, "True if a `holds` line made the change."),
)

_CARD: Final = Column("card", _TEXT, "The card's name. `?` is a card not noted.")
_CARD_KEY: Final = Column("card_key", _TEXT, "The same for one card in every game.")

_CARDS: Final = (
    _GAME,
    _SEAT,
    *_PLAYER,
    _CARD,
    _CARD_KEY,
    Column("bought", _INT, "Copies bought."),
    Column("hunted", _INT, "Copies won in hunts."),
    Column("scrapped", _INT, "Copies scrapped."),
    Column("first_round", _INT, "The round in which the first copy was bought or hunted."),
    Column("first_drawn_round", _INT, "The round in which it was first drawn. Full logs only."),
)

_DECK_CHANGES: Final = (
    _GAME,
    _ROUND,
    _SEAT,
    _CARD,
    _CARD_KEY,
    Column("change", _TINY, "1 if the player got the card, and -1 if they lost it."),
    Column("how", _TEXT, "bought, hunted, inflicted, received, scrapped, given or destroyed."),
    Column("sector", _TEXT, "Where it was got. Null for a card lost."),
)

_CARD_TOTALS: Final = (
    _GAME,
    _CARD,
    _CARD_KEY,
    _COUNT,
    Column("copies", _INT, "Copies that the players bought or hunted."),
    Column("first_round", _INT, "The round in which anyone first got one."),
    Column("offered", _INT, "Turns on which a player could have bought it. 0 but in full logs."),
    Column("taken", _INT, "Those of them on which the player did."),
    Column("drawn_share", _REAL, "Mean win share of its owners who drew it. Full logs only."),
    Column("undrawn_share", _REAL, "Mean win share of its owners who never did. Full logs only."),
)

_BATTLES: Final = (
    _GAME,
    _TURN,
    _ROUND,
    Column("seat", _TINY, "The attacker's seat."),
    Column("defender", _TINY, "The defender's seat."),
    Column("sector", _TEXT, "Where they fought."),
    Column("outcome", _TEXT, "won, lost or tied, for the attacker."),
    Column("monster", _FLAG, "True if Psychokinetic's Hunt token did the fighting."),
)

_INCIDENTS: Final = (
    _GAME,
    _TURN,
    _ROUND,
    Column("kind", _TEXT, "sabotage, survey, mine laid, mine hit, herd, unleash or summon."),
    Column("seat", _TINY, "Who did it. For a mine hit, the mine's owner."),
    Column("target", _TINY, "The seat that suffered it, if any."),
    Column("sector", _TEXT, "Where it happened."),
    Column("standing", _TEXT, "Of a sabotage's target: leading, trailing, level or self."),
)

_SUMMARIES: Final = (
    _GAME,
    _COUNT,
    Column("has_wreck_bay", _FLAG, "Whether Wreck Bay is on the map."),
    Column("has_system_shell", _FLAG, "Whether System Shell is on the map."),
    Column("bank_dry_round", _INT, "The round in which the System Failure bank ran out."),
    Column("style_order", _TEXT, "The play styles as they finished: `Hunter=Raider>Builder`."),
    *[
        Column(incident_column(kind), _INT, f"Incidents of the kind `{kind}`.")
        for kind in INCIDENTS
    ],
    *[
        Column(f"hit_{one}", _INT, f"Sabotages whose target's standing was `{one}`.")
        for one in STANDINGS
    ],
    Column("hit_by_chance", _REAL, "What `hit_leading` would be on average with random targets."),
    *[
        Column(
            f"failures_{at}_share",
            _REAL,
            f"Mean win share of those whose System Failures came to {one}.",
        )
        for at, one in enumerate(FAILURE_GROUPS)
    ],
    *[
        Column(f"{side}_{source}", _REAL, f"The mean of `from_{source}` over the {side}.")
        for side in ("winners", "others")
        for source in SOURCES
    ],
)

TABLES: Final[dict[str, Table]] = {
    "games": Table("One row for each game.", _GAMES),
    "seats": Table("One row for each player of each game.", _SEATS),
    "turns": Table("The position after each turn of a table or full log.", _TURNS),
    "rounds": Table("The position after each noted round that the game went on past.", _ROUNDS),
    "sectors": Table("One row for each sector on each game's map.", _SECTORS),
    "control": Table("One row each time that a sector changes hands.", _CONTROL),
    "cards": Table("One row for each card that a player bought, hunted or scrapped.", _CARDS),
    "deck_changes": Table("One row each time that a player gets or loses a card.", _DECK_CHANGES),
    "card_totals": Table(
        "One row for each card that a game saw bought, hunted or offered.", _CARD_TOTALS
    ),
    "battles": Table("One row for each fight.", _BATTLES),
    "incidents": Table("One row for each use of the expansion's abilities and cards.", _INCIDENTS),
    "summaries": Table("Totals over each table or full log, one row for each.", _SUMMARIES),
}

SCHEMAS: Final[dict[str, pa.Schema]] = {
    name: pa.schema([pa.field(column.name, column.type) for column in table.columns])
    for name, table in TABLES.items()
}
