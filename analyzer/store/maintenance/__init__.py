"""Looking after a store: compact, verify, rebuild, recover, purge and back up.

Each has its module. Those that write segments anew go through `rewriting.py`.
"""
