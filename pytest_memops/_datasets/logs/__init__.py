"""Users' own chat logs."""
