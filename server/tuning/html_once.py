"""The Portal turns a line into HTML once, where Evennia does so for each browser that gets it."""

from functools import lru_cache

from evennia.utils.text2html import TextToHTMLparser


def start_plugin_services(portal: object) -> None:
    TextToHTMLparser.parse = lru_cache(maxsize=8)(TextToHTMLparser.parse)
