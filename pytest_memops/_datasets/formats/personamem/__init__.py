"""PersonaMem: multiple choice, asked at cut points of a few long contexts."""
