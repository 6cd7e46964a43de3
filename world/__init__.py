"""The Django app: the game's tables, and a function for each thing that can happen."""
