"""The figures that a rules pack holds, and what each one means."""

from typing import Final, NamedTuple

from analyzer.game.names import SPECIAL_SECTORS, T_SECTORS, TORTUGA


class FigureSpec(NamedTuple):
    meaning: str
    least: int = 0
    most: int = 99
    table: bool = False  # table logs rest on it, not only full logs


def sector_figure(figure: str, sector: str) -> str:
    """The key of a sector's `influence`, `defence` or `max_defence`."""
    return f"{figure}_{sector.lower().replace(' ', '_')}"


def _sector_figures() -> dict[str, FigureSpec]:
    sectors = (*SPECIAL_SECTORS, TORTUGA, *T_SECTORS)
    return {
        sector_figure(figure, sector): FigureSpec(meaning.format(sector), table=table)
        for figure, meaning, table in (
            ("influence", "Influence for controlling {}", True),
            ("defence", "Defence of {} at the start", False),
            ("max_defence", "The most that the defence of {} can be", False),
        )
        for sector in sectors
    }


FIGURES: Final[dict[str, FigureSpec]] = {
    "winning_influence": FigureSpec("Influence that wins the game at once", least=1, table=True),
    "system_failures": FigureSpec("System Failure cards in the bank", table=True),
    "mine_tokens": FigureSpec("Drifting Mine tokens in the bank", table=True),
    "mines_per_purchase": FigureSpec("Mine tokens that buying Drifting Mines brings", table=True),
    "minerals_per_sector": FigureSpec("Minerals in each sector but Tortuga", most=9, table=True),
    "hunt_tokens_per_sector": FigureSpec(
        "Hunt tokens in each sector but Tortuga", most=9, table=True
    ),
    "fight_reward": FigureSpec("Influence that a fight's winner takes from the bank", table=True),
    "fight_spoils": FigureSpec("Influence that a fight's winner takes from the loser", table=True),
    "defence_per_conquest": FigureSpec("Defence that a conquest adds"),
    **_sector_figures(),
}
