"""What people read: pure functions from game data to blocks of text."""
