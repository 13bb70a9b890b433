"""Calls to an OpenAI-compatible endpoint. Go through `service`, which loads the slow SDK late."""
