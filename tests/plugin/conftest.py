import re
from importlib import import_module
from pathlib import Path

import pytest

_STOCK_ACCOUNT_COMMANDS = "evennia.commands.default.cmdset_account.AccountCmdSet"


@pytest.fixture
def kinds(db):
    """The host's classes. Like all that imports Evennia's commands, they wait for it to start."""
    import_module("harness.table")._start_evennia()
    return import_module("plugin.host")


@pytest.fixture
def host(kinds, settings, monkeypatch, request):
    """Lays a table in a host's game, with the named sets and with commands of its own."""

    def lay(*chosen, own=()):
        settings.BASE_ACCOUNT_TYPECLASS = "evennia.accounts.accounts.DefaultAccount"
        settings.BASE_ROOM_TYPECLASS = "plugin.host.HostRoom"
        settings.CMDSET_CHARACTER = "plugin.host.CharacterCmdSet"
        settings.CMDSET_ACCOUNT = _STOCK_ACCOUNT_COMMANDS
        table = request.getfixturevalue("table")

        from evennia.server import inputfuncs, sessionhandler

        from harness.table import UNTUNED

        for (holder, name), stock in UNTUNED.items():
            monkeypatch.setattr(holder, name, stock)
        monkeypatch.setattr("evennia.accounts.accounts._CMDSET_ACCOUNT", _STOCK_ACCOUNT_COMMANDS)
        monkeypatch.setattr(
            "evennia.accounts.accounts.DefaultAccount.default_character_typeclass",
            kinds.HostCharacter.path,
        )
        monkeypatch.setitem(sessionhandler._INPUT_FUNCS, "text", inputfuncs.text)
        monkeypatch.setattr(kinds.CharacterCmdSet, "chosen", chosen)
        monkeypatch.setattr(kinds.CharacterCmdSet, "own", own)
        return table

    return lay


@pytest.fixture(scope="session")
def page():
    return (Path(__file__).parents[2] / "docs" / "plugin.md").read_text()


@pytest.fixture
def example(page, kinds):
    """Runs the page's Python block that defines a name, and gives what it defined."""

    def run(name):
        blocks = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
        defined = {}
        exec(next(block for block in blocks if f" {name}(" in block), defined)
        return defined[name]

    return run
