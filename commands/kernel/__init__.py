"""The commands for sheets, time, NPCs, the journal and help."""
