"""Evennia's own commands in our own game: each kept, bounded or withheld on purpose."""
