"""The Hashline area."""

from ...area import Area

AREA = Area("hashline", "Hashline edits: tags, patches, blocks, registers, recovery and repairs")
