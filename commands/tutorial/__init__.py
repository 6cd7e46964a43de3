"""The commands for the tutorial."""
