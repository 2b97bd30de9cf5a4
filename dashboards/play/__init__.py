"""Practice games in the browser. Start at `api_routes.py`, which the page uses too."""
