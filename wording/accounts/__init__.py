"""Accounts and their characters, in words."""
