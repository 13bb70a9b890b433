"""Our own format, `*.memory.yaml`."""
