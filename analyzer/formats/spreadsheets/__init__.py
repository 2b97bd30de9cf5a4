"""Tables of cells: CSV, TSV and workbooks.

Start at `reader.py`. `delimited.py` and `workbook.py` give rows, and `game_rows.py` reads a game's
turns from them.
"""
