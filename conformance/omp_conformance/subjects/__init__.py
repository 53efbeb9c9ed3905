"""Things that answer requests: the reference, the oracle, a port."""
