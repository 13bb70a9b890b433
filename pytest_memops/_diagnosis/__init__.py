"""At which stage a memory failed: formation, management, retrieval or application."""
