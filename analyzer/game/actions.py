"""One thing that happened, and the verbs for it. It belongs to the player whose turn holds it."""

from collections.abc import Callable
from functools import lru_cache
from typing import Final, Literal, NamedTuple

from analyzer.game.verb_forms import Verb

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
    """A verb and what it names. A verb's form in `VERBS` says which fields it uses."""

    verb: str
    player: int = NOBODY
    sectors: tuple[str, ...] = ()
    cards: tuple[str, ...] = ()
    amount: int | None = None
    outcome: Outcome = ""
    irregular: bool = False
    sheet: ScoreSheet | None = None


# `Action`, for lists of legal ones: finding one again is much quicker than making it.
shared_action: Final[Callable[..., Action]] = lru_cache(maxsize=8192)(Action)

# Every verb, with its form and its other English spellings. See `docs/extending.md`.
_DECLARED: Final = (
    # What everyone at the table sees.
    Verb("move SECTOR, SECTOR", "moves, moved, go, goes, went, fly, flies, flew"),
    Verb(
        "conquer [SECTOR]",
        "conquers, conquered, capture, captures, captured, take, takes, took, take control, takes"
        " control, took control",
    ),
    Verb("fortify [SECTOR] [N]", "fortifies, fortified"),
    Verb(
        "lower defence [SECTOR] [N]",
        "lowers defence, lowered defence, lower defense, lowers defense, lowered defense",
    ),
    Verb("release SECTOR", "releases, released"),
    Verb(
        "take mineral",
        "takes mineral, took mineral, take a mineral, takes a mineral, took a mineral, take the "
        "mineral, took the mineral, take minerals",
    ),
    Verb(
        "gain mineral [N] [for PLAYER]",
        "gains mineral, gained mineral, gain a mineral, gains a mineral, gained a mineral, gain "
        "minerals, gains minerals, gained minerals",
    ),
    Verb(
        "spend mineral [N]",
        "spends mineral, spent mineral, spend a mineral, spends a mineral, spent a mineral, spend"
        " minerals, spends minerals, spent minerals",
    ),
    Verb("buy CARD, CARD", "buys, bought, purchase, purchased"),
    Verb(
        "scrap CARD [+N]",
        "scraps, scrapped, trash, trashes, trashed, remove, removes, removed",
        noun=True,
    ),
    Verb("scout", "scouts, scouted", noun=True),
    Verb("hunt [CARD] [+N]", "hunts, hunted", noun=True),
    Verb("attack PLAYER won|lost|tied", "attacks, attacked, fight, fights, fought"),
    Verb("sabotage PLAYER [with CARD]", "sabotages, sabotaged"),
    Verb("survey SECTOR", "surveys, surveyed"),
    Verb(
        "lay mine",
        "lays mine, laid mine, lay a mine, lays a mine, laid a mine, place mine, placed mine, "
        "drop mine, dropped mine",
    ),
    Verb("herd SECTOR to SECTOR", "herds, herded"),
    Verb("unleash PLAYER won|lost|tied [losing CARD]", "unleashes, unleashed"),
    Verb("summon SECTOR", "summons, summoned"),
    Verb("inflict PLAYER", "inflicts, inflicted"),
    Verb("receive CARD from PLAYER", "receives, received"),
    Verb("push PLAYER to SECTOR", "pushes, pushed"),
    Verb("gain N [for PLAYER]", "gains, gained"),
    Verb("lose N [for PLAYER]", "loses, lost"),
    Verb("pass", "passes, passed", noun=True),
    Verb("leave", "leaves, left", noun=True),
    Verb("?", name="unnoted"),  # a turn that nobody noted
    # What only a full log records.
    Verb("deal CARD, CARD", hidden=True),
    Verb("draw CARD, CARD", "draws, drew", hidden=True),
    Verb("reveal CARD, CARD", "reveals, revealed", hidden=True),
    Verb("find N", hidden=True),
    Verb("play CARD, CARD", "plays, played", hidden=True),
    Verb("choose N", hidden=True),
    Verb("copy CARD", hidden=True),
    Verb("discard CARD, CARD", "discards, discarded", hidden=True),
    Verb("decline", hidden=True),
    Verb("reserve CARD, CARD", "reserves, reserved", hidden=True),
    Verb("retrieve CARD, CARD", "retrieves, retrieved", hidden=True),
    Verb("refresh CARD, CARD", "refreshes, refreshed", hidden=True),
    Verb("use ability", hidden=True),
    Verb("pursue N", hidden=True),
    Verb("target N", hidden=True),
    Verb("challenge PLAYER", hidden=True),
    Verb("commit CARD, CARD", hidden=True),
    Verb("boost", hidden=True),
    Verb("ready", hidden=True),
    Verb("done", hidden=True),
)
VERBS: Final = {verb.name: verb for verb in _DECLARED}
TABLE_VERBS: Final = {verb.name: verb for verb in _DECLARED if not verb.hidden}
HIDDEN_VERBS: Final = {verb.name: verb for verb in _DECLARED if verb.hidden}

# The verbs that carry a score sheet: a correction (`score` and `holds` lines that stand together),
# a result's note after round `amount`, and the end.
SHEET_VERBS: Final = ("score", "after round", "end")

PASS: Final = Action("pass")
UNNOTED: Final = Action("unnoted")


def spell(action: Action, player: str, cards: str) -> str:
    """An action in its verb's form, given the text for its player and for its cards."""
    values = {
        "player": [player] if player else [],
        "outcome": [str(action.outcome)] if action.outcome else [],
        "sectors": list(action.sectors),
        "cards": [cards] if cards else [],
        "amount": [] if action.amount is None else [str(action.amount)],
    }
    verb = VERBS.get(action.verb)
    return action.verb if verb is None else verb.spelled(values)
