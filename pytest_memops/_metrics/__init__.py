"""From verdicts to figures: tallies, intervals and the table of metrics."""
