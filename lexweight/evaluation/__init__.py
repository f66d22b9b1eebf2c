"""Studies that show whether a ranking can be trusted."""
