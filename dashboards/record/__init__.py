"""Recording at the table. `routes.py` takes the taps, and `screen.py` shows a draft."""
