"""Takes questions from a history, through a system and a judge, to results."""
