"""One package per area. See docs/add-a-case.md for what goes into one."""
