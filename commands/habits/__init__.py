"""What players of other MUSH servers type without thinking."""
