"""`memops draft`: questions about real conversations, written by rules or by a model."""
