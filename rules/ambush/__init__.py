"""Ambushes, snipers and Danger Sense."""
