"""One thing that happened. An action belongs to the player whose turn holds it."""

from typing import Final, Literal, NamedTuple

# In place of a seat: no player. Seats count from 0, in turn order.
NOBODY: Final = -1

Outcome = Literal["", "won", "lost", "tied"]


class ScoreSheet(NamedTuple):
    """What the score sheet says at one moment. What it leaves out is unknown, not zero."""

    scores: tuple[tuple[int, float], ...] = ()  # (seat, influence), by seat
    holds: tuple[tuple[str, int], ...] = ()  # (sector, seat or NOBODY), by the sector's name

    def then(self, later: "ScoreSheet") -> "ScoreSheet":
        """Both sheets as one, in canonical order. Where they differ, the later one stands."""
        scores = dict(self.scores + later.scores)
        holds = dict(self.holds + later.holds)
        return ScoreSheet(tuple(sorted(scores.items())), tuple(sorted(holds.items())))


class Action(NamedTuple):
    """A verb and what it names. `TABLE_VERBS` says which fields each verb uses."""

    verb: str
    player: int = NOBODY
    sectors: tuple[str, ...] = ()
    cards: tuple[str, ...] = ()
    amount: int | None = None
    outcome: Outcome = ""
    irregular: bool = False
    sheet: ScoreSheet | None = None


# What everyone at the table sees, with the fields that each verb takes. `?` marks a field that
# may be left out, and `+` one that takes several names.
TABLE_VERBS: Final[dict[str, str]] = {
    "move": "sectors+",
    "conquer": "sector?",
    "fortify": "sector? amount",
    "release": "sector",
    "take mineral": "",
    "spend mineral": "amount",
    "buy": "cards+",
    "scrap": "card amount?",
    "scout": "",
    "hunt": "card? amount?",
    "attack": "player outcome",
    "sabotage": "player card?",
    "survey": "sector",
    "lay mine": "",
    "herd": "sector sector",
    "unleash": "player outcome card?",
    "summon": "sector",
    "inflict": "player",
    "receive": "player card",
    "push": "player sector",
    "gain": "amount",
    "lose": "amount",
    "pass": "",
    "leave": "",
    "unnoted": "",  # written `?`: a turn that nobody noted
}

# The verbs that carry a score sheet: a correction (`score` and `holds` lines that stand together),
# a result's note after round `amount`, and the end.
SHEET_VERBS: Final = ("score", "after round", "end")

# What only a full log records. Each is written `verb [OBJECT] [at SECTOR] [for PLAYER]`, where the
# object is of the kind given here. `for` names who acts or draws out of turn.
HIDDEN_VERBS: Final[dict[str, Literal["nothing", "cards", "number", "player"]]] = {
    "deal": "cards",
    "draw": "cards",
    "reveal": "cards",
    "find": "number",
    "play": "cards",
    "choose": "number",
    "discard": "cards",
    "decline": "nothing",
    "reserve": "cards",
    "retrieve": "cards",
    "refresh": "cards",
    "use ability": "nothing",
    "pursue": "number",
    "target": "number",
    "challenge": "player",
    "commit": "cards",
    "boost": "nothing",
    "ready": "nothing",
    "done": "nothing",
}

PASS: Final = Action("pass")
UNNOTED: Final = Action("unnoted")
