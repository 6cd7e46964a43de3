"""The commands for dice."""
