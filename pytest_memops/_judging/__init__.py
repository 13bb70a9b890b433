"""Deciding whether a context carries the evidence, and whether an answer is right."""
