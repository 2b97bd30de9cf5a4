"""A group's own table of results, in whatever layout they keep it.

Start at `layout.py`: every table is read through one description of what its columns mean.
`finding.py` finds the tables among a file's rows. `guessing.py` describes one from its headings and
cells, and `describing.py` lets the user overrule that. `grouping.py` says which rows are a game,
`games.py` and `people.py` read those, and `reader.py` joins the steps.
"""
