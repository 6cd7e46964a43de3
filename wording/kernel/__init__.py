"""The words for sheets, time, the journal and the rules."""
