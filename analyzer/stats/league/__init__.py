"""What a group talks about: standings, records and game nights. Plain counts, from results alone.

Start at `topics`, which has one call for each page. `standings`, `records` and `night` count, and
`reports` puts that in words.
"""

from typing import Final

# For ORDER BY. A game with no date counts on the day it was added, and one with no time last.
AS_PLAYED: Final = "coalesce(date, added::DATE), coalesce(time, '24:00'), added, game_id"
