"""Logins, passwords, bans and an account's characters."""
