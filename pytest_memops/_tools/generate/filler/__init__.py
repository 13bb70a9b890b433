"""Conversations about nothing in particular, for evidence to get lost among."""
