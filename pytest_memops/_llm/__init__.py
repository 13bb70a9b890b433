"""Calls to an OpenAI-compatible endpoint. Import `client` late: the SDK is slow to load."""
