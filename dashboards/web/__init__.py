"""What every request goes through: the server, its settings, guards, rates and errors.

A view asks `context.py` about the store and the user.
"""
