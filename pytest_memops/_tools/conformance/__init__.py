"""The conformance checks: whether a system keeps the contract that its scores rest on."""
