"""Calls to models.

The plugin's request goes from `client_thread` to `client` (limits, retries) to `transport`, and
`replies` reads what comes back.

A memory system's own calls enter through `relay`, if they go to `Scope.llm`, or else through
`interception`. Either way its `session` counts them and keeps their failures, and they share one
`cache`. `callers` tells whose a call is, and `traffic` notices those that neither way sees.
"""
