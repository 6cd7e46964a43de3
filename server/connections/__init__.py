"""What a client meets: protocols, the login screen, and each line on its way in."""
