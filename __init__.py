"""Maple Shade: a World of Darkness MUSH and plugin for Evennia."""
