"""Reading what was missed."""
