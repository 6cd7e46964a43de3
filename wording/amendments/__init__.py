"""The house rules and their changes, in words."""
