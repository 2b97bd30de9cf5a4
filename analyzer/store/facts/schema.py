"""Every fact table and column, with what it means. `rows.py` makes their rows."""

from typing import Final, NamedTuple

import pyarrow as pa

from analyzer.game.log import MAX_PLAYERS
from analyzer.game.names import SECTORS
from analyzer.words import joined, phrase, say, term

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

_GAME: Final = Column("game_id", _TEXT, say("The game's id."))
_COUNT: Final = Column("player_count", _TINY, say("How many played."))
_SEAT: Final = Column("seat", _TINY, say("The player's place in the turn order, from 0."))
_SHARE: Final = Column("win_share", _REAL, say("1 for a win, 1/winners for a shared one, else 0."))
_TURN: Final = Column("turn", _INT, say("The turn, from 1. The set-up is 0."))
_ROUND: Final = Column("round", _INT, say("The round, from 1."))
_WINNERS: Final = Column("winner_bits", _TINY, say("The winners: bit n is set if seat n won."))
_ORDERED: Final = Column("order_known", _FLAG, say("False if the seats are not the turn order."))

_PLAYER: Final = (
    Column("player", _TEXT, say("The player's name.")),
    Column("player_key", _TEXT, say("The same for one person in every game. Null if unknown.")),
)

_GAMES: Final = (
    _GAME,
    Column("title", _TEXT, say("The log's title, or empty.")),
    Column("date", pa.date32(), say("When it was played, if noted.")),
    Column("place", _TEXT, say("Where it was played, or empty.")),
    Column("origin", _TEXT, say("played, example, simulated or practice.")),
    Column("detail", _TEXT, say("result, table or full.")),
    Column("variant", _TEXT, say("standard or great hunt.")),
    Column("pack", _TEXT, say("The name of the rules pack that the game is read under.")),
    Column("pack_hash", _TEXT, say("That pack's hash.")),
    _COUNT,
    Column("players", _TEXTS, say("The players' names, by seat.")),
    Column("player_keys", _TEXTS, say("Their keys, by seat. Null for a person unknown.")),
    Column("winners", _TEXTS, say("The winners' names.")),
    Column("winner_keys", _TEXTS, say("Their keys.")),
    _WINNERS,
    _ORDERED,
    Column("scores", pa.list_(_REAL), say("Final influence, by seat. Null where not noted.")),
    Column("sectors", _TEXTS, say("Every sector known to be on the map.")),
    Column("tags", _TEXTS, say("The log's tags.")),
    Column("tag_keys", _TEXTS, say("The tags without letter case or accents.")),
    Column("bots", _TEXTS, say("The bots of a simulated game, by seat.")),
    Column(
        "search", _TEXT, say("Title, names, place, ships, tags and notes, folded for searching.")
    ),
    Column("ended_by", _TEXT, say("influence, tortuga or early. Null if a result does not say.")),
    Column("finished", _FLAG, say("False if the game ended early or a player left.")),
    Column("margin", _REAL, say("The winner's influence minus the best other player's.")),
    Column("warnings", _INT, say("How many warnings the replay gave.")),
    Column("turns", _INT, say("How many turns were played. 0 for a result.")),
    Column("rounds", _INT, say("The round of the last turn. Null for a result.")),
    Column("comeback", _INT, say("The most that a winner trailed the leader by, after any round.")),
    Column("lead_changes", _INT, say("How often a new player took the sole lead.")),
    Column("ranks", pa.list_(_TINY), say("The players' places, by seat, as in `seats.rank`.")),
    Column("time", _TEXT, say("When it began, such as 19:30, if noted.")),
    Column("minutes", _INT, say("How long it took, if noted.")),
)

_SEATS: Final = (
    _GAME,
    _SEAT,
    *_PLAYER,
    Column("bot", _TEXT, say("The bot that played this seat, if any.")),
    _COUNT,
    _SHARE,
    Column("score", _REAL, say("Final influence, if noted.")),
    Column(
        "rank", _TINY, say("1 for a winner. The rest by noted place, else by score, else level.")
    ),
    Column(
        "from_sectors", _INT, say("Final influence from sectors. From here on, null for a result.")
    ),
    Column("from_fights", _INT, say("Net influence from fights, Psychokinetic's included.")),
    Column("from_hunts", _INT, say("Influence from winning and scrapping Hunt cards.")),
    Column("from_cards", _INT, say("Influence from scrapping other cards.")),
    Column("from_other", _INT, say("Net influence from `gain`, `lose` and score corrections.")),
    Column("conquests", _INT, say("Sectors conquered.")),
    Column("attacks", _INT, say("Fights started.")),
    Column("hunts", _INT, say("Hunts won.")),
    Column("cards_bought", _INT, say("Cards bought.")),
    Column("failures", _INT, say("System Failures received.")),
    Column("first_failure_round", _INT, say("The round of the first System Failure received.")),
    Column(
        "style", _TEXT, say("The play style of rounds 1 to 4, if all are noted and play went on.")
    ),
    Column("opening_1", _TEXT, say("What the player's first turn did. Null if it was not noted.")),
    Column("opening_2", _TEXT, say("Likewise for the second turn.")),
    Column("opening_3", _TEXT, say("Likewise for the third turn.")),
)

_TURNS: Final = (
    _GAME,
    _TURN,
    _ROUND,
    Column("seat", _TINY, say("Whose turn it was, from 0.")),
    Column("ship", _TEXT, say("Where that player's ship ended the turn.")),
    Column("influence", _BY_SEAT, say("Influence after the turn. Seat 0 is item 1 of each list.")),
    Column("sector_influence", _BY_SEAT, say("The part of it that comes from sectors, by seat.")),
    Column(
        "held_bits",
        _BY_SEAT,
        say(
            "Sectors held, by seat. From bit 0: {sectors}.",
            sectors=joined(map(term, SECTORS), ", "),
        ),
    ),
    Column("cards_bought", _BY_SEAT, say("Cards bought so far, by seat.")),
    Column("system_failures", _BY_SEAT, say("System Failures owned, by seat.")),
)

_ROUNDS: Final = (
    _GAME,
    _ROUND,
    _COUNT,
    _WINNERS,
    _ORDERED,
    Column(
        "failure_bits",
        _TINY,
        say("Bit n is set if seat n has had a System Failure. Null: a result."),
    ),
    *[
        Column(
            f"influence_{seat}",
            _REAL,
            say("Seat {seat}'s influence. Null if absent or not noted.", seat=seat),
        )
        for seat in range(MAX_PLAYERS)
    ],
    *[
        Column(
            holder_column(name),
            _TINY,
            say("The seat that holds {sector}. -1 nobody, null unknown.", sector=term(name)),
        )
        for name in SECTORS
    ],
)

_SECTORS: Final = (
    _GAME,
    Column("sector", _TEXT, say("The sector's name.")),
    _COUNT,
    Column("influence", _INT, say("What the sector is worth under the game's pack.")),
    Column(
        "influence_source", _TEXT, say("That figure's source: rulebook, reported, assumed or box.")
    ),
    Column("holder", _TINY, say("The seat that holds it at the end. -1 nobody, null unknown.")),
    Column("winner_held", _FLAG, say("Whether a winner holds it at the end. Null if unknown.")),
    Column("decided", _FLAG, say("Whether it was the margin of victory. Null if unknown.")),
    Column("first_round", _INT, say("The round in which it was first taken.")),
    Column(
        "changes", _INT, say("How often it passed to another player after that. Null: a result.")
    ),
)

_CONTROL: Final = (
    _GAME,
    _TURN,
    _ROUND,
    Column("sector", _TEXT, say("The sector's name.")),
    Column("seat", _TINY, say("Who controls it now. -1 is nobody.")),
    Column("previous", _TINY, say("Who controlled it before. -1 is nobody.")),
    Column("corrected", _FLAG, say("True if a `holds` line made the change.")),
)

_CARD: Final = Column("card", _TEXT, say("The card's name. `?` is a card not noted."))
_CARD_KEY: Final = Column("card_key", _TEXT, say("The same for one card in every game."))

_CARDS: Final = (
    _GAME,
    _SEAT,
    *_PLAYER,
    _CARD,
    _CARD_KEY,
    Column("bought", _INT, say("Copies bought.")),
    Column("hunted", _INT, say("Copies won in hunts.")),
    Column("scrapped", _INT, say("Copies scrapped.")),
    Column("first_round", _INT, say("The round in which the first copy was bought or hunted.")),
    Column(
        "first_drawn_round", _INT, say("The round in which it was first drawn. Full logs only.")
    ),
)

_DECK_CHANGES: Final = (
    _GAME,
    _ROUND,
    _SEAT,
    _CARD,
    _CARD_KEY,
    Column("change", _TINY, say("1 if the player got the card, and -1 if they lost it.")),
    Column("how", _TEXT, say("bought, hunted, inflicted, received, scrapped, given or destroyed.")),
    Column("sector", _TEXT, say("Where it was got. Null for a card lost.")),
)

_CARD_TOTALS: Final = (
    _GAME,
    _CARD,
    _CARD_KEY,
    _COUNT,
    Column("copies", _INT, say("Copies that the players bought or hunted.")),
    Column("first_round", _INT, say("The round in which anyone first got one.")),
    Column(
        "offered", _INT, say("Turns on which a player could have bought it. 0 but in full logs.")
    ),
    Column("taken", _INT, say("Those of them on which the player did.")),
    Column("drawn_share", _REAL, say("Mean win share of its owners who drew it. Full logs only.")),
    Column(
        "undrawn_share", _REAL, say("Mean win share of its owners who never did. Full logs only.")
    ),
)

_BATTLES: Final = (
    _GAME,
    _TURN,
    _ROUND,
    Column("seat", _TINY, say("The attacker's seat.")),
    Column("defender", _TINY, say("The defender's seat.")),
    Column("sector", _TEXT, say("Where they fought.")),
    Column("outcome", _TEXT, say("won, lost or tied, for the attacker.")),
    Column("monster", _FLAG, say("True if Psychokinetic's Hunt token did the fighting.")),
)

_INCIDENTS: Final = (
    _GAME,
    _TURN,
    _ROUND,
    Column("kind", _TEXT, say("sabotage, survey, mine laid, mine hit, herd, unleash or summon.")),
    Column("seat", _TINY, say("Who did it. For a mine hit, the mine's owner.")),
    Column("target", _TINY, say("The seat that suffered it, if any.")),
    Column("sector", _TEXT, say("Where it happened.")),
    Column("standing", _TEXT, say("Of a sabotage's target: leading, trailing, level or self.")),
)

_BY_FAILURES: Final = (
    say("Mean win share of those who got no System Failure."),
    say("Mean win share of those who got 1 or 2 System Failures."),
    say("Mean win share of those who got 3 or more System Failures."),
)
_BY_SIDE: Final = {
    "winners": phrase("The mean of `from_{source}` over the winners."),
    "others": phrase("The mean of `from_{source}` over the others."),
}

_SUMMARIES: Final = (
    _GAME,
    _COUNT,
    Column("has_wreck_bay", _FLAG, say("Whether Wreck Bay is on the map.")),
    Column("has_system_shell", _FLAG, say("Whether System Shell is on the map.")),
    Column("bank_dry_round", _INT, say("The round in which the System Failure bank ran out.")),
    Column("style_order", _TEXT, say("The play styles as they finished: `Hunter=Raider>Builder`.")),
    *[
        Column(incident_column(kind), _INT, say("Incidents of the kind `{kind}`.", kind=kind))
        for kind in INCIDENTS
    ],
    *[
        Column(
            f"hit_{one}",
            _INT,
            say("Sabotages whose target's standing was `{standing}`.", standing=one),
        )
        for one in STANDINGS
    ],
    Column(
        "hit_by_chance", _REAL, say("What `hit_leading` would be on average with random targets.")
    ),
    *[Column(f"failures_{at}_share", _REAL, about) for at, about in enumerate(_BY_FAILURES)],
    *[
        Column(f"{side}_{source}", _REAL, about(source=source))
        for side, about in _BY_SIDE.items()
        for source in SOURCES
    ],
)

TABLES: Final[dict[str, Table]] = {
    "games": Table(say("One row for each game."), _GAMES),
    "seats": Table(say("One row for each player of each game."), _SEATS),
    "turns": Table(say("The position after each turn of a table or full log."), _TURNS),
    "rounds": Table(
        say("The position after each noted round that the game went on past."), _ROUNDS
    ),
    "sectors": Table(say("One row for each sector on each game's map."), _SECTORS),
    "control": Table(say("One row each time that a sector changes hands."), _CONTROL),
    "cards": Table(say("One row for each card that a player bought, hunted or scrapped."), _CARDS),
    "deck_changes": Table(
        say("One row each time that a player gets or loses a card."), _DECK_CHANGES
    ),
    "card_totals": Table(
        say("One row for each card that a game saw bought, hunted or offered."), _CARD_TOTALS
    ),
    "battles": Table(say("One row for each fight."), _BATTLES),
    "incidents": Table(
        say("One row for each use of the expansion's abilities and cards."), _INCIDENTS
    ),
    "summaries": Table(say("Totals over each table or full log, one row for each."), _SUMMARIES),
}

SCHEMAS: Final[dict[str, pa.Schema]] = {
    name: pa.schema([pa.field(column.name, column.type) for column in table.columns])
    for name, table in TABLES.items()
}
