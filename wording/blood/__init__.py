"""The words for blood, feeding and frenzy."""
