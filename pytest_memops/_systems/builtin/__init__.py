"""The systems that need no model and no extra."""
