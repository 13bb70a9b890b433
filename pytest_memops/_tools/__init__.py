"""The work behind the `memops` commands and `--memory-check`."""
