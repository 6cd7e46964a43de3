"""The commands for making a character."""
