"""What experiments found. `runs.py` runs and keeps them, and `findings.py` reads their trials."""
