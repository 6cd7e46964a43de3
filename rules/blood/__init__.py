"""Spending blood, feeding, frenzy and degeneration."""
