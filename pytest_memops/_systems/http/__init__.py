"""A system at a URL."""
