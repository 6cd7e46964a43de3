"""Answering a command's question in a game that has no reactor."""

from evennia.commands import cmdhandler


def allow_answers(table, monkeypatch) -> None:
    def answer(reactor, seconds, resume, *args, **options):
        table.waiting.append(lambda: resume(*args, **options))

    monkeypatch.setattr(cmdhandler, "deferLater", answer)
