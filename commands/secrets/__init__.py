"""Secrets, and the staff's notes."""
