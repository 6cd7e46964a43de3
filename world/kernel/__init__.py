"""What every subject stands on. It imports none of them."""
