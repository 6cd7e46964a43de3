"""The commands for money and gear."""
