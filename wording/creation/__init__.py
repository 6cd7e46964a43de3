"""The words for making a character."""
