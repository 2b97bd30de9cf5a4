"""What each player of a game did well, and missed. It rests on what the table saw and the rules.

Start at `findings.py`. `slips.py` and `feats.py` find each kind, from `witness.py`'s account of
what a log can vouch for. `habits.py` looks across one player's games.
"""

from analyzer.analysis.debrief.findings import Debrief, debrief

__all__ = ["Debrief", "debrief"]
