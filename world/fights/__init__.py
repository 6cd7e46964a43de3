"""Fights as they are stored, stepped and told."""
