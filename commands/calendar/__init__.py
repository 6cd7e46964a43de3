"""The calendar of real-world events."""
