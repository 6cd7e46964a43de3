"""Evennia's objects, as thin hooks into world/. These paths are stored, and never move."""
