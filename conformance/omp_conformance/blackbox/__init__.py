"""Scenarios that are played on the real agents. See docs/black-box.md.

`loader` reads a file into the `frame`, `player` plays a scenario on a `stage` and returns `observations`, and
`verdicts` holds those against a prediction or against another play. An area's part in this is its `playbook`.
"""
