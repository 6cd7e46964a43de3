"""The words for fights."""
