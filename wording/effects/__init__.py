"""Effects, results and powers in words."""
