"""From a wish to play, to a game that is ready for its first move."""

import secrets
from collections.abc import Callable
from dataclasses import replace
from datetime import date
from typing import Annotated, Final

import msgspec

from analyzer.analysis.play_on.opponents import OPPONENTS
from analyzer.analysis.play_on.table import PERSON, SEAT_WORDS
from analyzer.game.cards import CardGame
from analyzer.game.log import MAX_PLAYERS, MIN_PLAYERS, Header, Variant
from analyzer.game.names import SYSTEM_SHELL, WRECK_BAY, fold
from analyzer.game.story.timeline import Timeline
from analyzer.limits import Limits
from analyzer.problems import Refusal, with_suggestion
from analyzer.service.play.sessions import Session, Source
from analyzer.service.recording import groups
from analyzer.sim.lineup import Lineup
from analyzer.store import Store
from analyzer.words import either, say, say_n

USUAL_SECTORS: Final = (WRECK_BAY, SYSTEM_SHELL)


class Seat(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A person's `name`, or a `bot`: easy, middling, strong, or any that `simulate` has."""

    name: str = ""
    bot: str = ""


class Place(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The position after a turn, or in a full log after so many of its actions."""

    game: str
    turn: int
    action: int | None = None


class Wish(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A game `from` a stored one has that one's pack, map and variant."""

    players: list[Seat]
    seed: Annotated[int, msgspec.Meta(ge=-(2**53), le=2**53)] | None = None
    place: Place | None = msgspec.field(default=None, name="from")
    pack: str = ""
    sectors: tuple[str, ...] = USUAL_SECTORS
    variant: Variant = "standard"


def seat_players(
    store: Store, wish: Wish, by: str, limits: Limits, render: Callable[[str], str] = str
) -> Session:
    """`render` gives a bot its name in the language of the person who seats it."""
    session_id = secrets.token_hex(8)
    seed = secrets.randbits(48) if wish.seed is None else wish.seed
    bots = tuple(_bot(seat) for seat in wish.players)
    if not MIN_PLAYERS <= len(bots) <= MAX_PLAYERS:
        message = say("A game has 2 to 5 players, not {count}.", count=len(bots))
        raise Refusal("player-count", message)
    if wish.place is None:
        (table, source), usual = (_new_table(store, wish, seed), None), _bot_names(bots, render)
    else:
        table, source = _table_at(store, wish.place, bots)
        usual = list(table.players)
    if PERSON not in bots:
        raise Refusal("no-person", say("Give at least one seat to a person."))
    names = tuple(seat.name.strip() or name for seat, name in zip(wish.players, usual, strict=True))
    if "" in names:
        raise Refusal("no-name", say("Player {number} needs a name.", number=names.index("") + 1))
    header = groups.checked(Header(names, table.sectors, table.ring, table.variant), limits)
    header = replace(
        header,
        date=date.today(),
        origin="practice",
        detail="full",
        pack=table.pack,
        ref=f"practice {session_id}",
        bots=bots,
    )
    return Session(session_id, by, header, seed, source)


def _bot(seat: Seat) -> str:
    name = fold(seat.bot)
    if name and name not in OPPONENTS:
        message = say(
            'There is no bot "{name}". Choose {bots}.', name=name[:40], bots=either(OPPONENTS)
        )
        raise Refusal("unknown-bot", with_suggestion(message, name[:40], OPPONENTS))
    return name or PERSON


def _bot_names(bots: tuple[str, ...], render: Callable[[str], str]) -> list[str]:
    numbers = [bots[:seat].count(bot) + 1 for seat, bot in enumerate(bots)]
    names = [SEAT_WORDS.get(bot) or say("{name} bot", name=bot.capitalize()) for bot in bots]
    return [
        "" if bot == PERSON else f"{render(name)} {number}".removesuffix(" 1")
        for bot, name, number in zip(bots, names, numbers, strict=True)
    ]


def _new_table(store: Store, wish: Wish, seed: int) -> Header:
    pack = store.pack(wish.pack) if wish.pack else store.default_pack()
    lineup = Lineup(len(wish.players), wish.sectors, variant=wish.variant).checked(pack)
    return replace(lineup.header(seed, 0, pack), pack=pack.ref)


def _table_at(store: Store, place: Place, bots: tuple[str, ...]) -> tuple[Header, Source]:
    stored = store.game(place.game)
    game = stored.replay()
    timeline, header = Timeline(game), stored.log.header
    if len(bots) != len(header.players):
        message = say_n(
            "That game has {n} seat. Name a person or a bot for it.",
            "That game has {n} seats. Name a person or a bot for each.",
            len(header.players),
        )
        raise Refusal("player-count", message)
    step = timeline.step_of(place.turn, place.action)
    turn = timeline.turn_of(step)
    if step != timeline.ends[turn] and not isinstance(game.engine, CardGame):
        # Nothing says what was left of the hand in mid-turn, so the turn is played again.
        turn -= 1
        step = timeline.ends[turn]
    return replace(header, pack=game.pack.ref), Source(stored.id, step, turn)
