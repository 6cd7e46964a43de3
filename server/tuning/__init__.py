"""What makes Evennia faster. docs/speed.md says how."""
