"""The words for ambushes."""
