"""What one check is, and what it works with."""
