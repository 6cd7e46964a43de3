"""The commands for fights."""
