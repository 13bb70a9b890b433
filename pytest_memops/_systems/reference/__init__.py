"""Strong systems to measure against, written against the public protocol.

Read `hybrid` first, then `facts`, then `memscenes`. All three store `notes`, which an `index` ranks
by their words, their `embedding` and their `periods`.
"""
