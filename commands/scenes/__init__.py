"""The commands for scenes."""
