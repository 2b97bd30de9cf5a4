"""The pages of standings, records and game nights. `analyzer.stats.league` does the counting."""
