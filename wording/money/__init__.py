"""The words for gear."""
