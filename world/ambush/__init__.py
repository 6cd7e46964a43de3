"""Ambushes, and the placeholders, sightlines and senses that they use."""
