"""From a context to a verdict: matching evidence, reading, judging and blame."""
