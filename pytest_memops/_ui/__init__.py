"""`memops ui`: a local server, and the pages in `static` that talk to it."""
