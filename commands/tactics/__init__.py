"""The commands for cells, entities, Tactics and wards."""
