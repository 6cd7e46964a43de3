"""Reading what is declared in a fight."""
