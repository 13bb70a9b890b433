"""The conformance checks: whether a system has any of the bugs that memory systems ship.

`checks` lists them and runs one, `trial` gives them users to talk to, and `facts` things to say.
Each other module holds one family of checks.
"""
