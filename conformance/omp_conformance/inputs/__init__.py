"""What generated inputs are built from."""
