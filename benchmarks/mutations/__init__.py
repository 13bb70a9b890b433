"""The mutation benchmark: bugs and harmless changes, planted in two sound memory systems."""
