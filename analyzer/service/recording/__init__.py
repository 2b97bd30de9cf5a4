"""Recording a game at the table, tap by tap. The engine decides what is offered.

Start at `taps.py`, which changes a `Draft`, and `offers.py`, which says what to show next.
"""
