"""Other makers' memory systems. Each imports its package only when it is chosen."""
