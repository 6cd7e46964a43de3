"""The rulebook as pure functions over frozen data. Nothing here knows of Evennia."""
