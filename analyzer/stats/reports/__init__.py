"""Reports in words and tables, which a page, the terminal and a CSV file all show alike.

Start at `parts.py`. A report links to things (`links.py`), and knows no address.
"""
