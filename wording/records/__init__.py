"""The journal and the rolls, as they are asked for and read back."""
