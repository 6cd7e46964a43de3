"""Passwords, bans and boots."""

from evennia.commands.command import Command

FOR_ACCOUNTS: tuple[type[Command], ...] = ()
"""These take the place of Evennia's commands of the same names, in our own game."""
FOR_CHARACTERS: tuple[type[Command], ...] = ()
