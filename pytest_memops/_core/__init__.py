"""The values that all layers share: the protocol, the data model, options and results."""
