"""Questions about stored games: DuckDB counts, and the estimators here say how sure that is."""
