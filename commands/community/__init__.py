"""The commands for talk, mail, boards and requests."""
