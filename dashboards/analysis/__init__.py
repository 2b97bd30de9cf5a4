"""Win chances, what-if and experiments, each in its routes. `background.py` runs their jobs."""
