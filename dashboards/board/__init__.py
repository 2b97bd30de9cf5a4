"""The hex map as SVG, for the replay, the recorder and the statistics. Styled by `board.css`."""

from dashboards.board.drawing import SectorFigure, board_svg

__all__ = ["SectorFigure", "board_svg"]
