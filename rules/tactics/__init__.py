"""Hunter cells and their Tactics."""
