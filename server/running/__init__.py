"""What the Server does as it starts, and by itself from then on."""
