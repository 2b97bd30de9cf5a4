"""The board layer: what each public action does. It is all that a table log needs.

A rule refuses an action, before it changes anything, only where the rulebook is certain. Where our
count of the board rests on a guess, it warns and goes on.
"""
