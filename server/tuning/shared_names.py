"""Evennia's own commands share their tables of names, as ours do."""

from evennia.commands.command import Command

from maple_shade.commands.name_tables import share_names


def start_plugin_services(server: object) -> None:
    Command._optimize = share_names
