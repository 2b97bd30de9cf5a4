"""The figures that a rules pack holds, and what each one means."""

from typing import Final, NamedTuple

from analyzer.game.names import SPECIAL_SECTORS, T_SECTORS, TORTUGA
from analyzer.words import phrase, say, term

DIFFICULTIES: Final = tuple(range(1, 13))


class FigureSpec(NamedTuple):
    meaning: str
    least: int = 0
    most: int = 99
    table: bool = False  # table logs rest on it, not only full logs


def sector_figure(figure: str, sector: str) -> str:
    """The key of a sector's `influence`, `defence` or `max_defence`."""
    return f"{figure}_{sector.lower().replace(' ', '_')}"


def token_figure(difficulty: int) -> str:
    """The key of how many Hunt tokens have that difficulty."""
    return f"hunt_tokens_of_difficulty_{difficulty}"


def _sector_figures() -> dict[str, FigureSpec]:
    sectors = (*SPECIAL_SECTORS, TORTUGA, *T_SECTORS)
    return {
        sector_figure(figure, sector): FigureSpec(meaning(sector=term(sector)), table=table)
        for figure, meaning, table in (
            ("influence", phrase("Influence for controlling {sector}"), True),
            ("defence", phrase("Defence of {sector} at the start"), False),
            ("max_defence", phrase("The most that the defence of {sector} can be"), False),
        )
        for sector in sectors
    }


FIGURES: Final[dict[str, FigureSpec]] = {
    "winning_influence": FigureSpec(
        say("Influence that wins the game at once"), least=1, table=True
    ),
    "system_failures": FigureSpec(say("System Failure cards in the bank"), table=True),
    "mine_tokens": FigureSpec(say("Drifting Mine tokens in the bank"), table=True),
    "mines_per_purchase": FigureSpec(
        say("Mine tokens that buying Drifting Mines brings"), table=True
    ),
    "minerals_per_sector": FigureSpec(
        say("Minerals in each sector but Tortuga"), most=9, table=True
    ),
    "hunt_tokens_per_sector": FigureSpec(
        say("Hunt tokens in each sector but Tortuga"), most=9, table=True
    ),
    "fight_reward": FigureSpec(
        say("Influence that a fight's winner takes from the bank"), table=True
    ),
    "fight_spoils": FigureSpec(
        say("Influence that a fight's winner takes from the loser"), table=True
    ),
    "defence_per_conquest": FigureSpec(say("Defence that a conquest adds")),
    "hand_size": FigureSpec(say("Cards in a hand"), least=1, most=20),
    **{
        f"opening_hand_{seat}": FigureSpec(
            say("Cards in the opening hand of player {seat}", seat=seat), most=20
        )
        for seat in range(1, 6)
    },
    "market_size": FigureSpec(say("Face-up cards in a sector's market"), least=1, most=10),
    "move_cost": FigureSpec(say("Maneuvers to move to an adjacent sector")),
    "mineral_cost": FigureSpec(say("Maneuvers to take a mineral")),
    "scout_cost": FigureSpec(say("Maneuvers to scout a Hunt token")),
    "scrap_cost": FigureSpec(say("Maneuvers to remove a card from the game")),
    "fight_cost": FigureSpec(say("Maneuvers to start a fight")),
    "refresh_cost": FigureSpec(say("Crypto to replace a market card")),
    "reserve_cost": FigureSpec(say("Crypto to set a hand card aside")),
    "fortify_cost": FigureSpec(say("Crypto to raise a defence by 1")),
    "mineral_value": FigureSpec(say("Crypto for spending a mineral")),
    "terminal_crypto": FigureSpec(
        say("Crypto that a Trade Terminal gives its controller each turn")
    ),
    "turret_strength": FigureSpec(say("Maneuvers that a Turret gives its controller in a fight")),
    "home_bonus": FigureSpec(say("Maneuvers that a defender gets in a sector that they control")),
    "fortress_tokens": FigureSpec(say("Fortress tokens in the bank")),
    "fortress_strength": FigureSpec(say("Maneuvers that a Fortress token gives in one fight")),
    **{
        token_figure(difficulty): FigureSpec(
            say("Hunt tokens of difficulty {difficulty}", difficulty=difficulty)
        )
        for difficulty in DIFFICULTIES
    },
    **_sector_figures(),
}
