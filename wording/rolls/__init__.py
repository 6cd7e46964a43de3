"""The words for rolls and their odds."""
