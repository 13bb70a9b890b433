"""Errors, limits, secrets, files and text. Nothing here knows of memory."""
