"""Rulings, and powers from the tables."""
