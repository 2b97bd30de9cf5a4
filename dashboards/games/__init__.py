"""Stored games: the home page, the list, exports, corrections and aliases, each in its routes."""
