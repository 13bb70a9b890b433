"""Makes suites: fresh ones from a planned trace, and longer ones from those that exist."""
