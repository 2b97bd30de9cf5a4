"""Uploading logs: `routes.py` is the page that checks first, and `api_routes.py` the JSON."""
