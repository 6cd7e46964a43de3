"""Cells, entities, Tactics and wards."""
