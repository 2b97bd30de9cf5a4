"""Going on from a position: of a new game, of a full log, or dealt for a table log.

Start at `table.py`, a game in progress. `dealing.py` invents what a table log did not record.
`hints.py` and `alternatives.py` let bots play on, to compare what a player could do.
"""
