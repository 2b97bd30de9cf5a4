"""One game's replay. Start at `routes.py`; `page.py` gathers it, and `frames.py` each position."""
