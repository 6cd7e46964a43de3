"""Changing the house rules: their outline, their text, and what differs."""
