"""What the game tells MUD listings about itself."""

MSSPTable: dict[str, object] = {}
