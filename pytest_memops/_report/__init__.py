"""The report of a run, and each form in which it is shown or stored."""
