"""The messages, operations and cases of the protocol."""
