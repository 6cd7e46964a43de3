"""Commands for blood, feeding, frenzy and degeneration."""
