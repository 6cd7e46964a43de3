"""Changing the house rules from inside the game."""
