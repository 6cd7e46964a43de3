"""The words for Tactics and entities."""
