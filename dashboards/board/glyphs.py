"""The outlines of the pieces and emblems, each drawn around the origin."""

from typing import Final

from analyzer.game import names

# By seat, about 10 in radius. The same shapes as `.seat-N` in site.css and the charts' markers.
SHAPES: Final = (
    "M-9.5 0a9.5 9.5 0 1 0 19 0a9.5 9.5 0 1 0-19 0z",
    "M-8.5-8.5h17v17h-17z",
    "M0-11.5 11 8.5h-22z",
    "M0-11.5 11 0 0 11.5-11 0z",
    "M0-11.5 3.9-4.6 11.5-3 6.2 2.7 7.1 10.5 0 7.2-7.1 10.5-6.2 2.7-11.5-3-3.9-4.6z",
)
SHIP: Final = "M0-4.5 3.8 5 0 2.8-3.8 5z"
MINERAL: Final = "M-3.5-5.5h7L7-1.5 0 6.5-7-1.5z"
HUNT_TOKEN: Final = "M-7.5 0Q0-7.5 7.5 0Q0 7.5-7.5 0z"
MINE_SPIKES: Final = "M0-9.5v19M-9.5 0h19M-6.7-6.7 6.7 6.7M-6.7 6.7 6.7-6.7"
SHIELD: Final = "M0-6 5-4v4.5Q5 4.5 0 6.5-5 4.5-5 .5V-4z"
BLAST: Final = (
    "M0-26 6-14 18-19 15-6 27 0 15 6 18 19 6 14 0 26-6 14-18 19-15 6-27 0-15-6-18-19-6-14z"
)
SWORDS: Final = "M-6-6 6 6M6-6-6 6M2 6 6 2M-2 6-6 2"
BOLT: Final = "M2-7-4.5 1H0l-2 6 6.5-8H0z"
CLAWS: Final = "M-2-6Q-3 0-7 4M3-6Q2 1-3 7M7-3Q6 2 3 6"

# By a special sector's name, or else by the sector's kind.
EMBLEMS: Final = {
    names.WRECK_BAY: "M-17 3-3 6l-3 4 3 3-9-2zM2 6l15-3-5 10H1l3-4zM5 5 9-12l8 9-9 1M-9 4l-3-9",
    names.SYSTEM_SHELL: (
        "M-14 5A15 15 0 0 1 5-14M14-5A15 15 0 0 1-5 14M-6-6A8.5 8.5 0 1 1-8 3M-1 0h2"
    ),
    names.VORTEX: "M0 0a3 3 0 0 1 5 3 6 6 0 0 1-11-4 10 10 0 0 1 18-5M-13 3A14 14 0 0 0 11 9",
    names.LABORATORY: "M-6-13H6M-4-13v9l-9 16h26L4-4v-9M-8 4H8",
    names.MINES: "M-13 13 7-7M-8-13Q10-10 13 8Q5-5-8-13",
    names.FORTRESS: "M-12 12v-23h5v5h4.5v-5h5v5H7v-5h5v23zM-3 12V5a3 3 0 0 1 6 0v7",
    "tortuga": "M-15 6a14 15 0 0 1 28 0zM13 2q7-5 7 1-2 3-7 3M-10 6v5M8 6v5M-5 6l-2-7 6-4 6 4-2 7",
    "trade": "M-10-4h20M5-9l5 5M10 4h-20M-5 9l-5-5",
    "turret": "M-11 10h22M-8 10V7a8 8 0 0 1 16 0v3M3-1l9-9",
}
