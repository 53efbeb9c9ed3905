"""One module per command. They import the engine only when run, so that `--help` and `subject` start fast."""
