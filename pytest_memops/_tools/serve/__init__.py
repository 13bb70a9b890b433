"""The server's end of the HTTP protocol, for `memops serve`."""
