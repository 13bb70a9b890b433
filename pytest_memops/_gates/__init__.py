"""From figures to a decision: limits, baselines and gates."""
