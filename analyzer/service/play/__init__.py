"""Practice games, which people play against bots or each other on one device.

Start at `playing.py`. `seating.py` checks who is to play what, and `sessions.py` keeps open games.
"""
