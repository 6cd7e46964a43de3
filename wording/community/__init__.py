"""The words for mail, boards and requests."""
