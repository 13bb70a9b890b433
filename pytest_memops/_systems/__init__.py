"""The built-in memory systems, and the means to drive any system."""
