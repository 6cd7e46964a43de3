"""Scenes: who runs them, and their logs."""
