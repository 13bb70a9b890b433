"""Strong systems to measure against, written against the public protocol.

Read `hybrid` first, then `facts`, then `memscenes`. All three store `notes`, which an `index` ranks
by their words, their `embedding` and their `periods`.

The local embedder, the reading of dates and the rules for forgetting know only English. All is held
in memory, and the index is rebuilt at the first search after an `add`.
"""
