"""The rules with their sources, and the forms that correct a pack. Start at `routes.py`."""
