"""How scenes and their logs are worded."""
