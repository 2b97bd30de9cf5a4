"""The manual inside the dashboard. `manual_pages.py` renders the Markdown of `docs/`."""
