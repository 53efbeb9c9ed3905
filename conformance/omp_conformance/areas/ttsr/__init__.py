"""Stream rules (TTSR). See docs/stream-rules.md."""
