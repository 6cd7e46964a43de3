"""Logins, passwords and bans."""
