"""Long work in the background. A view calls `starting.py`, and `queue.py` takes fair turns."""
