"""Calls to an OpenAI-compatible endpoint.

A request goes from `client_thread` to `client` (cache, limits, retries) to `transport`, and
`replies` reads what comes back. A memory system's own calls enter through `relay`.
"""
