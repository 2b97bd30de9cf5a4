"""One game's page. Start at `routes`; `page` fills it, and `frames` draws each position."""
