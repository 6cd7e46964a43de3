"""Optional settings that make Evennia faster."""
