"""The commands for ambushes and the ground."""
