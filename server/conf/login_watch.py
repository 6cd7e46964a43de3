"""The Server's part in ending logins."""
