"""The statistics pages and their JSON. Start at `pages.py`."""
