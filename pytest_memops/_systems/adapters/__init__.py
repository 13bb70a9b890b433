"""Other makers' memory systems. Each imports its package only when it is chosen.

Each history has a store or a user of its own, and only that is removed afterwards. Prompts and
temperatures are the makers' own. A local system's model calls go through `Scope.llm`, and a reply
that it cannot read is an error after three tries.

The adapters reach into private parts of mem0ai 2.2.1, MemoryOS 2.0.33, memoryos-pro 0.1.0 and
everos 1.5.1. `make adapters` tests them again after an upgrade.
"""
