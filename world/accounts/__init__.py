"""Logins, passwords, bans, an account's characters and the record of its conduct."""

from maple_shade.world.accounts import sanctions
from maple_shade.world.kernel import hooks


def register() -> None:
    hooks.logged_in.add(sanctions.logged_in)
