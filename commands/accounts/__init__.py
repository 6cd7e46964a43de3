"""The commands for logins, passwords and bans."""
