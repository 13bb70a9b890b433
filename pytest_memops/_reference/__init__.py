"""Strong systems to measure against, written against the public protocol."""
