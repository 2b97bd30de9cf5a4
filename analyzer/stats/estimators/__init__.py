"""How sure a figure is: intervals, the conditional logit, adjusted effects and ratings.

These take numbers and give numbers. Start at `estimates.py`.
"""
