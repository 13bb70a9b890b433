"""Hypothesis, made repeatable and quick. Not in conftest.py, which benchmark runs load too."""

from hypothesis import given, settings

__all__ = ["given"]

settings.register_profile("quick", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("quick")
