"""One action is one transaction, with its journal entry."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import copy_context
from functools import partial

from maple_shade.world.kernel import clock, hooks, messages, storing
from maple_shade.world.kernel.audiences import occupants
from maple_shade.world.models import Change, Entry, statements
from maple_shade.world.recording import Recording, Touched, under_way

_CHANGE = ("entry_id", "table", "row_id", "sheet_id", "before", "after")


@contextmanager
def action(recording: Recording) -> Iterator[Recording]:
    """If the body raises, nothing is stored and nobody is told anything."""
    with storing.all_or_nothing():
        token = under_way.set(recording)
        try:
            yield recording
            _journal(recording)
        finally:
            under_way.reset(token)
        # The commit may come later, when a storyteller is no longer acting as this NPC.
        context = copy_context()
        context.run(under_way.set, None)
        for work in (*recording.afterwards, *recording.postscripts):
            storing.when_stored(partial(context.run, work))


@contextmanager
def part_of(recording: Recording) -> Iterator[None]:
    """If the body raises, the action under way is left as it was, and can go on."""
    with storing.all_or_nothing():
        storing.if_taken_back(recording.restorer())
        yield


def _journal(recording: Recording) -> None:
    for row in recording.appended:
        statements.insert(row)
    changes = list(filter(None, map(_change, recording.touched.values())))
    if not (changes or recording.final or recording.claims or recording.undoes):
        return
    entry = Entry(
        moment=recording.now,
        by=f"{recording.driver} as {recording.by}" if recording.driver else recording.by,
        sheet_id=recording.sheet_id,
        driver_id=recording.driver_id,
        room_id=recording.room.id if recording.room else None,
        line=recording.line,
        claims=list(dict.fromkeys(recording.claims)),
        final=recording.final,
        undoes=recording.undoes,
        continues=recording.continues,
    )
    statements.insert(entry)
    statements.insert_all(Change, _CHANGE, [(entry.pk, *change) for change in changes])
    clock.mark(recording.now)
    hooks.journaled(entry)
    if entry.claims and not recording.driver:
        others = messages.storytellers_among([*occupants(recording.room), *recording.onlookers])
        messages.send(
            [body for body in others if body.key != recording.by],
            f"[Claim] {entry.by}: {'; '.join(entry.claims)}. To overrule it: +undo {entry.pk}",
        )


def _change(touched: Touched) -> tuple[object, ...] | None:
    before, after = touched.before, touched.after
    if before is not None and after is not None:
        changed = [name for name in after if after[name] != before[name]]
        before, after = ({name: values[name] for name in changed} for values in (before, after))
    if not (before or after):
        return None
    ends = [None if values is None else json.dumps(values) for values in (before, after)]
    return touched.table, touched.row_id, touched.sheet_id, *ends
