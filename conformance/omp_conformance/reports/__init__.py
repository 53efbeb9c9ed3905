"""A report's forms, and the folder that they go into. See docs/reports.md."""
