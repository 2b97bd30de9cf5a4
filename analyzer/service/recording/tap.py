"""One touch of the recorder, as the phone sends it."""

from typing import Annotated, Final, Literal

import msgspec

MOST: Final = 999
_Count = Annotated[int, msgspec.Meta(ge=0, le=MOST)]


class Tap(msgspec.Struct, frozen=True):
    """Without `turn` a tap means whichever turn is in play when it arrives.

    So taps that waited for a connection need no knowledge of the game. `text` is in the notation,
    and a typed `card` or `amount` takes the place of the one in it.

    A phone that has no taps waiting also says what its screen showed: the turn, in `shown`, and
    the draft's `revision`. Another phone may have gone on since.
    """

    id: Annotated[str, msgspec.Meta(min_length=1, max_length=64)]
    do: Literal["act", "next", "undo", "redo", "remove", "rewrite", "score", "note"]
    turn: int | None = None
    text: str = ""
    card: str = ""
    amount: _Count | None = None
    index: int = 0
    scores: tuple[_Count | None, ...] = ()
    holds: dict[str, int] = {}
    shown: int | None = None
    revision: int | None = None
