"""The starter town."""
