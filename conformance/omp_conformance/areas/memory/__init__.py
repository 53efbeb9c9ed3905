"""Project memory: redaction, writes, the injected text, the project key and the root."""
